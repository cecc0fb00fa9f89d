-- Queries that a careless rewrite would get wrong.

-- A count over no rows is 0, also inside an expression and under a filter.
SELECT id, (SELECT count(*) + 10 FROM r WHERE r.k = l.k) AS n FROM l WHERE (SELECT count(v) FROM r WHERE r.k = l.k) = 0;
SELECT id, (SELECT count(*) FROM r WHERE r.k < l.k) AS n FROM l;
SELECT id, (SELECT count(*) FROM r WHERE r.k = l.k HAVING count(*) < 2) AS n FROM l;
SELECT id FROM l WHERE EXISTS (SELECT max(v) FROM r WHERE r.k = l.k);
SELECT id, (SELECT coalesce(r.v, 7) FROM r WHERE r.id = l.id + 3) AS v FROM l;

-- A second row is an error only for an outer row that meets it.
SELECT id, (SELECT r.v FROM r WHERE r.k = l.k) AS v FROM l WHERE l.k > 1;
-- error INVALID_INPUT
SELECT id, (SELECT r.v FROM r WHERE r.k = l.k) AS v FROM l;

-- NULLs in IN and ANY, with and without correlation.
SELECT id, v NOT IN (SELECT v FROM r) AS a, v NOT IN (SELECT v FROM nobody) AS b, 10 IN (SELECT v FROM r) AS c FROM l;
SELECT id, v IN (SELECT r.v FROM r WHERE r.k = l.k) AS a, v <> ANY (SELECT r.v FROM r WHERE r.k >= l.k) AS b FROM l;

-- A correlation two levels up.
SELECT id, (SELECT count(*) FROM r WHERE NOT EXISTS (FROM l m WHERE m.k = r.k AND m.v = l.v)) AS n FROM l;

-- A condition that can fail meets only the rows that its guards let through.
SELECT id FROM (SELECT * FROM (VALUES (1, '5'), (2, 'oops')) t(id, text) WHERE id = 1) WHERE text::INTEGER > 3;
SELECT id, CASE WHEN id > 100 THEN 2147483647 + 1 ELSE id END AS n FROM l;

-- A cast that rounds stays on the column.
SELECT id, small::INTEGER = 1 AS a, i8 > 0.5 AS b, i8 < 1000 AS c, day < TIMESTAMP '1969-12-31 00:00:01' AS d FROM edges;

-- Two columns of one table in one class of equal keys.
SELECT l.id, r.id AS other FROM l, r WHERE l.id = r.k AND l.k = r.k;

-- Readers of a shared subplan need different columns.
WITH t AS (SELECT dense, count(*) AS n, max(label) AS top, min(id) AS low FROM facts GROUP BY dense)
SELECT a.n, b.top FROM t a JOIN t b ON a.dense = b.dense + 1 WHERE a.dense < 4;

-- Counts and sums taken before an outer join.
SELECT category, count(*) AS a, count(amount) AS b, sum(amount) AS c, min(label) AS d
FROM dims LEFT JOIN (FROM facts UNION ALL FROM facts) f ON dims.dense = f.dense GROUP BY category;

-- Keys that other keys determine, also over no rows and with NULL keys.
SELECT k, k + 1, 7, count(*), sum(k + 1) FROM l GROUP BY k, k + 1, 3;
SELECT 7, count(*) FROM nobody GROUP BY 1;
SELECT k + 1, k + v, k, count(*) FROM l GROUP BY ROLLUP (k, k + 1, k + v);

-- Each reader of a shared subplan gets its own rows, whether or not all of them filter it.
WITH t AS (SELECT skewed, colour, count(DISTINCT label) AS n FROM facts GROUP BY ALL)
SELECT * FROM t a, t b WHERE a.skewed = 7 AND b.skewed IN (8, 9) AND a.colour = b.colour AND b.n > 0;
WITH t AS (SELECT skewed, colour, count(DISTINCT label) AS n FROM facts GROUP BY ALL)
SELECT skewed, n, (SELECT sum(n) FROM t) FROM t WHERE skewed = 7;

-- Constants cross comparisons, aggregates enter unions, and a repeated aggregate is shared.
SELECT id, v + 5 > 25 AS a, 30 - v <= 10 AS b, v - 1 IS DISTINCT FROM 19 AS c, 2 + k = 3 AS d FROM l;
SELECT kind, flag, count(*), count(amount), sum(amount), min(label) FROM (SELECT 1 AS kind, * FROM facts UNION ALL SELECT 2, * FROM facts UNION ALL SELECT 3, * FROM facts WHERE id < 0) GROUP BY ALL;
FROM (SELECT colour, sum(amount) AS s FROM facts GROUP BY ALL) a JOIN (SELECT colour, sum(amount) AS s FROM facts GROUP BY ALL) b ON a.s < b.s WHERE a.colour <> 'red';

-- Sums that differ by a constant are made from one.
SELECT k, sum(v + 1), sum(v + 2), sum(v + -3), sum(v + 0), sum(k + 1), count(*) FROM l GROUP BY k;
SELECT sum(v + 1), sum(v + 2), sum(v + 3), sum(v + 4) FROM nobody;
