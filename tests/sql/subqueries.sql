-- IN and NOT IN in three-valued logic.
SELECT id FROM l WHERE k IN (SELECT k FROM r);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM r WHERE k IS NOT NULL);
SELECT id FROM l WHERE k NOT IN (SELECT k FROM nobody);
SELECT id, k IN (SELECT k FROM r) AS found, k IN (SELECT k FROM nobody) AS in_none FROM l;
SELECT id, s NOT IN (SELECT s FROM r WHERE s IS NOT NULL) AS missing FROM l;
SELECT id, k IN (SELECT k FROM blanks) AS found FROM l;
SELECT id FROM l WHERE v = 40 OR k IN (SELECT k FROM r WHERE v > 15);
SELECT id, v IN (SELECT v FROM r WHERE r.k = l.k) AS found FROM l;
SELECT id FROM l WHERE v NOT IN (SELECT v FROM r WHERE r.k = l.k);
SELECT id, v > ALL (SELECT v FROM r WHERE v < 30) AS above, v < ANY (SELECT v FROM r) AS below FROM l;

SELECT id FROM l WHERE EXISTS (SELECT * FROM r WHERE r.k = l.k);
SELECT id FROM l WHERE NOT EXISTS (SELECT * FROM r WHERE r.k = l.k AND r.v <> l.v);
SELECT id, EXISTS (SELECT * FROM r WHERE r.v > l.v) AS exceeded FROM l;
SELECT id FROM l WHERE EXISTS (SELECT * FROM nobody) OR id = 1;
SELECT id FROM l WHERE EXISTS (SELECT count(*) FROM r WHERE r.k = l.k);
SELECT id FROM l WHERE EXISTS (SELECT * FROM r WHERE r.k = l.k AND EXISTS (SELECT * FROM dims WHERE dense = r.v));
SELECT id FROM l WHERE EXISTS (SELECT * FROM r WHERE r.k = l.k AND NOT EXISTS (SELECT * FROM dims WHERE dense = l.v + r.v));

-- A scalar subquery over no rows is NULL, except that a count is 0.
SELECT id, (SELECT max(v) FROM r) AS top, (SELECT v FROM nobody) AS missing FROM l;
SELECT id, (SELECT count(*) FROM r WHERE r.k = l.k) AS matches FROM l;
SELECT id, (SELECT coalesce(sum(v), -1) FROM r WHERE r.k = l.k) AS total FROM l;
SELECT id FROM l WHERE (SELECT count(*) FROM r WHERE r.k = l.k) = 0;
SELECT id FROM l WHERE v > (SELECT avg(v) FROM r WHERE r.k = l.k);
SELECT id, (SELECT min(v) FROM r WHERE r.v > l.v) AS following FROM l;
SELECT id, (SELECT s FROM r WHERE r.id = l.id + 1) AS following FROM l;
SELECT id, (SELECT count(*) FROM r WHERE r.k IS NOT DISTINCT FROM l.k) AS matches FROM l;
SELECT k, count(*) FROM l GROUP BY k HAVING count(*) >= (SELECT count(*) FROM r WHERE r.k = l.k);

-- Only a group that some outer row reaches may have too many rows.
SELECT id, (SELECT v FROM r WHERE r.k = l.k) AS only_value FROM l WHERE k > 1;

-- error INVALID_INPUT
SELECT id, (SELECT v FROM r WHERE r.k = l.k) FROM l;

-- error INVALID_INPUT
SELECT (SELECT v FROM r);

SELECT count(*) FROM facts f WHERE amount > (SELECT avg(amount) FROM facts WHERE dense = f.dense);
SELECT count(*) FROM facts WHERE sparse NOT IN (SELECT sparse FROM dims WHERE weight > 20);
SELECT dense FROM dims WHERE dense IN (SELECT dense FROM facts GROUP BY dense HAVING sum(amount) > 500);

WITH totals AS (SELECT dense, sum(amount) AS total FROM facts GROUP BY dense)
SELECT * FROM totals WHERE total = (SELECT max(total) FROM totals);

WITH a(x, y) AS (SELECT k, v FROM l), b AS (SELECT x FROM a WHERE y > 10)
SELECT * FROM a LEFT JOIN b USING (x);

SELECT total, count(*) FROM (SELECT k, sum(v) FROM r GROUP BY k) AS sums (k, total) GROUP BY total;

CREATE VIEW paired (one, other) AS SELECT l.id, r.id FROM l JOIN r USING (k);
SELECT * FROM paired a JOIN paired b ON a.one = b.other;
CREATE OR REPLACE VIEW paired AS SELECT 42 AS one;
SELECT * FROM paired;
DROP VIEW paired;

-- error BINDER
SELECT * FROM paired;
