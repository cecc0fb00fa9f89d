SELECT * FROM l JOIN r ON l.k = r.k;
SELECT * FROM l LEFT JOIN r ON l.k = r.k;
SELECT * FROM l RIGHT JOIN r ON l.k = r.k;
SELECT * FROM l FULL JOIN r ON l.k = r.k;
SELECT * FROM l SEMI JOIN r ON l.k = r.k;
SELECT * FROM l ANTI JOIN r ON l.k = r.k;
SELECT l.id, r.id FROM l CROSS JOIN r;
SELECT * FROM l JOIN r USING (k);
SELECT * FROM l FULL JOIN r USING (k, s);

-- Keys of text, of several columns, of different types, and keys that match NULL.
SELECT l.id, r.id FROM l JOIN r ON l.s = r.s;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k AND l.v = r.v;
SELECT l.id, r.id FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.s IS NOT DISTINCT FROM r.s AND l.k = r.k;
SELECT l.id, r.id FROM l JOIN r ON l.k + 1 = r.k * 2;
SELECT l.id, e.id FROM l JOIN edges e ON l.k = e.i64 + 0.0::DOUBLE OR l.k = e.u8;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.d = b.d;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.i64 = b.i64;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.i8 = b.i64;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.u64 = b.u64;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.wide = b.wide;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.small = b.money;
SELECT a.id, b.id FROM edges a JOIN edges b ON a.day = b.day AND a.b = b.b AND a.s = b.s;

-- A condition in ON and the same one in WHERE mean different things to an outer join.
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND r.v > 10;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.v > 10;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND l.v > 10;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE r.id IS NULL;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k WHERE coalesce(r.v, 0) < 15;
SELECT l.id, r.id FROM l RIGHT JOIN r ON l.k = r.k AND l.v < r.v;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k AND l.v <> r.v;
SELECT l.id, r.id FROM l FULL JOIN r ON l.k = r.k WHERE l.k = 1 OR r.k = 4;
SELECT l.id, one FROM l LEFT JOIN (SELECT k, 1 AS one FROM r) r ON l.k = r.k;
SELECT l.id FROM l SEMI JOIN r ON l.k = r.k AND l.v > r.v;
SELECT l.id FROM l ANTI JOIN r ON l.k = r.k AND l.v > r.v;

-- No equality at all.
SELECT l.id, r.id FROM l JOIN r ON l.v < r.v;
SELECT l.id, r.id FROM l LEFT JOIN r ON l.v > r.v + 30;
SELECT l.id, r.id FROM l FULL JOIN r ON l.v > r.v + 30;
SELECT l.id, r.id FROM l LEFT JOIN r ON false;

-- An empty side, and a side whose keys are all NULL.
SELECT l.id, n.id FROM l JOIN nobody n ON l.k = n.k;
SELECT l.id, n.id FROM l LEFT JOIN nobody n ON l.k = n.k;
SELECT l.id, n.id FROM nobody n FULL JOIN l ON l.k = n.k;
SELECT l.id FROM l ANTI JOIN nobody n ON l.k = n.k;
SELECT l.id, b.id FROM l FULL JOIN blanks b ON l.k = b.k;
SELECT count(*) FROM l, nobody;

-- Larger sides, either of which may be built, with filters that travel to the scans.
SELECT category, count(*), sum(amount) FROM facts JOIN dims USING (dense) GROUP BY category;
SELECT category, count(*), sum(amount * weight) FROM facts JOIN dims USING (sparse) WHERE weight < 50 GROUP BY category;
SELECT count(*), count(category), count(id) FROM facts f FULL JOIN dims d ON f.sparse = d.sparse AND d.weight > 100;
SELECT d.dense, count(id) FROM dims d LEFT JOIN facts f ON f.dense = d.dense AND f.flag GROUP BY d.dense;
SELECT count(*) FROM facts f LEFT JOIN dims d ON f.dense = d.dense AND d.category = 'group 1' WHERE d.dense IS NULL;
SELECT d.dense FROM dims d SEMI JOIN facts f ON f.dense = d.dense AND f.amount > 990;
SELECT d.dense FROM dims d ANTI JOIN facts f ON f.sparse = d.sparse AND f.id < 300;
SELECT f.colour, count(*) FROM facts f JOIN dims d ON f.colour = d.colour AND f.dense = d.dense GROUP BY f.colour;
SELECT count(*), sum(a.id), max(b.label) FROM facts a JOIN facts b ON a.label = b.label;
SELECT count(*), sum(f.id) FROM facts f JOIN (SELECT skewed FROM facts WHERE id < 25) s USING (skewed);
SELECT l.s, count(*) FROM facts f JOIN dims d ON f.dense = d.dense JOIN l ON l.v = d.dense JOIN r ON r.k = l.k GROUP BY l.s;
SELECT l.id, r.id, d.category FROM l LEFT JOIN r ON l.k = r.k LEFT JOIN dims d ON d.dense = r.v;
SELECT l.id, r.id, d.category FROM l LEFT JOIN (r JOIN dims d ON d.dense = r.v) ON l.k = r.k;
