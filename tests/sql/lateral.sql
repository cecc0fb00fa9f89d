SELECT id, next FROM l, LATERAL (SELECT k + 1 AS next);
SELECT l.id, x.id FROM l, (SELECT id FROM r WHERE r.k = l.k) x;
SELECT l.id, x.* FROM l LEFT JOIN LATERAL (SELECT r.id, 1 AS one, l.v FROM r WHERE r.k = l.k) x ON true;
SELECT l.id, x.* FROM l LEFT JOIN LATERAL (SELECT r.v FROM r WHERE r.k <= l.k) x ON x.v = l.v;
SELECT id, n, total FROM l, LATERAL (SELECT count(*) AS n, sum(v) AS total FROM r WHERE r.k = l.k);
SELECT id, n FROM l LEFT JOIN LATERAL (SELECT count(*) AS n FROM r WHERE r.k < l.k) ON n = id;
SELECT id, a, b FROM l, LATERAL (SELECT k AS a UNION ALL SELECT v), LATERAL (SELECT a + id AS b);
SELECT id, (SELECT sum(z) FROM r, LATERAL (SELECT r.v + l.v AS z WHERE r.k = l.k)) AS total FROM l;

-- A subquery of both sides in the condition of an outer, semi or anti join.
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND EXISTS (FROM dims WHERE dense = l.v + r.v);
SELECT l.id, r.id FROM l RIGHT JOIN r ON l.v = (SELECT max(dense) FROM dims WHERE dense <= r.v + l.k);
SELECT l.id, r.id FROM l FULL JOIN r ON EXISTS (FROM dims WHERE dense = l.v + r.v AND l.k = r.k);
SELECT id FROM l ANTI JOIN r ON EXISTS (FROM dims WHERE dense = l.v + r.v AND l.k = r.k);

-- LIMIT and OFFSET count for each outer row.
SELECT id, (SELECT r.id FROM r WHERE r.k >= l.k ORDER BY r.v DESC, r.id LIMIT 1 OFFSET 1) AS second FROM l;
SELECT l.id, x.id FROM l LEFT JOIN LATERAL (SELECT id FROM r WHERE r.id > l.id ORDER BY id DESC LIMIT 2) x ON true;
SELECT id, (SELECT z FROM (SELECT r.id + l.id AS z FROM r ORDER BY r.id DESC LIMIT 3) LIMIT 1 OFFSET 2) AS third FROM l;
SELECT id FROM l WHERE EXISTS (FROM r WHERE r.k = l.k OFFSET 1);

-- An aggregate of outer columns belongs to the outer query.
SELECT (SELECT sum(l.v)) AS total FROM l;
SELECT k, (SELECT count(*) + max(l.id) FROM r WHERE r.v < sum(l.v)) AS n FROM l GROUP BY k;
SELECT k FROM l GROUP BY k HAVING EXISTS (FROM r WHERE r.id = (SELECT min(l.id) + 4));
