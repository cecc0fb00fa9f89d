-- Which column, alias or table a name stands for.

SELECT ID, L.K, "v", main.l.s FROM L;
SELECT id + 1 AS next, next * 2 AS twice, twice + next FROM l WHERE twice > 6;
SELECT v + 1 AS v, v FROM l WHERE v = 10;
SELECT id AS a, k AS a, a + 1 FROM l;
SELECT total: id + k FROM x: l;
SELECT -id AS id FROM l ORDER BY id;
SELECT -id AS id FROM l ORDER BY id + 0;
SELECT -id AS id FROM l ORDER BY l.id;
SELECT id AS a, -id AS a FROM l ORDER BY a;
SELECT l.id, r.v FROM l JOIN r ON l.id = 9 - r.id ORDER BY id;
SELECT l.k FROM l FULL JOIN (SELECT k + 1 AS k FROM r) r USING (k) ORDER BY k;
SELECT k FROM l ORDER BY v DESC NULLS FIRST, id;
SELECT k, v FROM l ORDER BY ALL DESC;
SELECT k, v FROM l ORDER BY 2 NULLS FIRST, 1, 2 DESC;
SELECT DISTINCT k FROM l ORDER BY -k;
(SELECT id FROM l ORDER BY id DESC LIMIT 3) ORDER BY id;
SELECT id FROM l ORDER BY id OFFSET 2 ROWS FETCH NEXT 1 + 2 ROWS ONLY;
SELECT id FROM l ORDER BY id FETCH FIRST ROW ONLY;
SELECT id FROM l ORDER BY id LIMIT NULL OFFSET '6';

SELECT k % 2 AS parity, count(*) AS n, n + 1 FROM l GROUP BY parity HAVING n > 1 ORDER BY n, parity;
SELECT k // 2 AS k, count(*) FROM l GROUP BY k;
SELECT (l.k + 1) * 2, sum(v) FROM l GROUP BY K + 1;
SELECT k, sum(v) AS v FROM l GROUP BY 1 HAVING v > 20;
SELECT k, sum(v) AS v FROM l GROUP BY 1 HAVING sum(v) > 20 AND max(v) < 50;
SELECT k, sum(v) AS k FROM l GROUP BY 1 HAVING k > 2;
SELECT k + 1 AS a, sum(a) FROM l GROUP BY a;
SELECT k, s, count(*) FROM l GROUP BY (k, s);
SELECT k, k + 1, count(*) FILTER (v > 10), count(DISTINCT s) FROM l GROUP BY ALL;
SELECT 1, count(*) FROM nobody GROUP BY ALL;
SELECT 1 FROM l GROUP BY ALL;
SELECT 1 FROM l HAVING true;
SELECT 1 FROM nobody GROUP BY ();
SELECT k FROM l GROUP BY k ORDER BY sum(id) DESC, k;
SELECT k, (SELECT count(*) FROM r WHERE r.k = l.k) + count(*) FROM l GROUP BY v, k;
SELECT k FROM l GROUP BY k HAVING sum(v) > (SELECT min(v) FROM r WHERE r.k = l.k);
SELECT (SELECT max(v) FROM r WHERE r.k = l.k) AS top, count(*) FROM l GROUP BY top;
SELECT sum((SELECT max(v) FROM r WHERE r.k = l.k)) FROM l;
SELECT id, (SELECT sum(r.v + l.id) FROM r) FROM l;
SELECT k + 1 AS next FROM l WHERE EXISTS (FROM r WHERE r.k = next);
SELECT id FROM l WHERE (SELECT max(v) FROM r WHERE r.k = l.k) BETWEEN 10 AND 15;
SELECT id, (WITH m AS (SELECT v FROM r WHERE r.k = l.k) SELECT count(*) FROM m a, m b) FROM l;
SELECT id, (SELECT max(x) FROM (VALUES (l.k), (l.v), (3)) t(x)) FROM l;

FROM l SELECT * EXCLUDE (s) REPLACE (v * 2 AS V) RENAME (k AS key);
SELECT * EXCLUDE (l.id, s), r.* EXCLUDE (v) FROM l, r WHERE l.id = r.id;
SELECT * FROM (SELECT id, id, k AS ID, v AS id_1 FROM l);
SELECT * FROM l AS x(a, b) WHERE x.a > b;
SELECT * FROM l JOIN r USING (k, s);
SELECT *, l.k, r.k FROM l LEFT JOIN r USING (k);
SELECT *, l.k, r.* FROM l RIGHT JOIN r USING (k);
SELECT k, l.id, r.id, b.id FROM l FULL JOIN r USING (k) FULL JOIN blanks b USING (k);
SELECT * FROM l NATURAL FULL JOIN r;
SELECT j.* FROM (l JOIN r USING (id, k)) j;
SELECT * FROM l SEMI JOIN r USING (k) ANTI JOIN r ON l.v = r.v;
SELECT l.id, r.id, b.id FROM l LEFT JOIN r JOIN blanks b ON b.id = r.k ON l.id = r.id;
SELECT l.id, r.id FROM l JOIN r ON l.k = r.k AND l.v + r.v > (SELECT min(v) * 2 FROM r);
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND r.v IN (SELECT v FROM l) AND l.id < (SELECT max(id) FROM r x WHERE x.k = l.k);
SELECT l.id, r.id FROM l FULL JOIN r ON l.id = (SELECT min(id) FROM l x WHERE x.k = r.k);
SELECT l.id FROM l ANTI JOIN r ON l.k = r.k AND EXISTS (FROM blanks WHERE blanks.id = r.id + 6 OR blanks.id = r.k * 5);

WITH l AS (SELECT id * 2 AS id FROM l), m(n) AS (FROM l) SELECT * FROM l JOIN m ON id = n + 2;
WITH unused AS (SELECT missing), c(a, b) AS (SELECT 1) FROM c;
WITH c AS (SELECT 1 AS a) SELECT * FROM (WITH c AS (SELECT a + 1 AS a FROM c) FROM c), c;
WITH RECURSIVE c AS (SELECT 1 AS a) FROM c;
CREATE VIEW renamed(first, second) AS FROM l WHERE k > 1;
WITH l AS (SELECT 1) SELECT first, second, v FROM Renamed;
DROP VIEW renamed;

SELECT k FROM l UNION SELECT v FROM r ORDER BY v;
SELECT k + 1 FROM l UNION ALL SELECT 2.5 ORDER BY k + 1 LIMIT 4;
SELECT k FROM l EXCEPT SELECT k FROM r EXCEPT SELECT 7 UNION ALL SELECT 1 INTERSECT SELECT id FROM r;
SELECT id FROM l UNION SELECT s FROM r;
VALUES (2, 'b'), (1.5, NULL), ('3', 'c') ORDER BY col0;
FROM range(10, 0, -3), generate_series(2, 6, 2) g;
FROM range(NULL);
FROM generate_series(9223372036854775806, 9223372036854775807);

SELECT id, k IN (1, NULL), k NOT IN (2, v // 10), k IN (1.0, '2'), s IN ('a', 'c' || '') FROM l;
SELECT id, CASE k WHEN 1 THEN 'one' WHEN 2 THEN s END, nullif(k, 2.0), if(v > 20, 1, 2.5), ifnull(v, -1) FROM l;
SELECT id, v IS NOT TRUE, k NOT BETWEEN 2 AND 3, NOT k = 1 IS NULL, s NOT ILIKE 'A%', s LIKE 'a#%' ESCAPE '#' FROM l;
SELECT 2 + 3 * 4, -2 ^ 2, 2 * 3 ^ 2, 7 // 2 % 2, 1 + 2 || 3, 1 - -1, NOT false AND false OR true;
SELECT 'it''s', E'tab\there\x41\101''', $$a 'b'$$ /* a /* nested */ comment */ AS "x""y";
SELECT DATE '2020-01-31' + INTERVAL 1 MONTH, DATE '2020-01-31' - INTERVAL '90' DAY, DATE '2020-01-31' + INTERVAL (id) HOURS FROM l;
SELECT substring(s FROM 2 FOR 3), substring(s FOR 1), trim(LEADING 'a' FROM s), position('s' IN s), extract(YEAR FROM DATE '2020-01-31') FROM l;

-- error BINDER
SELECT id FROM l, r;
-- error BINDER
SELECT later + 1, id AS later FROM l;
-- error BINDER
SELECT v FROM l GROUP BY k;
-- error BINDER
SELECT (SELECT l.v) FROM l GROUP BY k;
-- error BINDER
SELECT sum(v) AS total FROM l WHERE total > 1;
-- error BINDER
SELECT sum(max(v)) FROM l;
-- error BINDER
SELECT r.id FROM l SEMI JOIN r USING (k);
-- error BINDER
SELECT l.id FROM l AS x;
