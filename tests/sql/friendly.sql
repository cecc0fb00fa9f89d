CREATE VIEW sales AS FROM (VALUES (1, 'east', 1.00, 4), (2, 'west', NULL, 5), (3, 'east', 2.50, NULL), (10, NULL, 1.00, 7)) AS t(q1, region, price, q2);

SELECT COLUMNS('^q') + 1 FROM sales;
SELECT min(COLUMNS(*)), max(COLUMNS('q(\d)')) AS "most_\1" FROM sales;
SELECT COLUMNS(['q2', 'Q1']), COLUMNS(lambda c: c LIKE '%i%') FROM sales;
SELECT COLUMNS(* EXCLUDE (region) REPLACE (q1 * 2 AS q1) RENAME (q2 AS second)) FROM sales;
SELECT coalesce(*COLUMNS('q2|price')) AS either, 4 IN (*COLUMNS('^q')) AS has_four FROM sales;
SELECT q1 FROM sales WHERE COLUMNS('^q') > 1 ORDER BY COLUMNS('^q') DESC;
SELECT * LIKE 'q%', sales.* NOT ILIKE 'Q_' FROM sales;
SELECT * SIMILAR TO 'q(\d)' AS 'quarter_\1' FROM sales;
-- error BINDER
SELECT COLUMNS('nothing') FROM sales;
-- error BINDER
SELECT COLUMNS('q1') + COLUMNS('q2') FROM sales;

SELECT #2, #1 + 1 FROM sales ORDER BY #2;
SELECT total: q1 + q2, region.upper(), s.region.upper().lower(), typeof(price), alias(q1) FROM s: sales;

PIVOT sales ON region;
PIVOT sales ON q1 USING sum(price), max(q2) AS most GROUP BY region;
PIVOT sales ON region IN ('east' AS e, NULL, west), q1 > 1 USING coalesce(sum(price), 0) GROUP BY q2 ORDER BY q2 LIMIT 3;
PIVOT sales ON region IN (SELECT DISTINCT region FROM sales ORDER BY ALL DESC) USING count(*) GROUP BY price;
PIVOT (FROM sales WHERE false) ON region USING sum(q1);
FROM sales PIVOT (sum(q2) FOR (region, q1) IN (('east', 1) AS first, ('west', 2))) AS p(cost);
-- error BINDER
PIVOT sales ON region USING q1;

-- ordered
UNPIVOT sales ON q1, q2 AS second INTO NAME quarter VALUE amount;
UNPIVOT sales ON COLUMNS(*)::VARCHAR;
FROM sales UNPIVOT INCLUDE NULLS (amount FOR quarter IN (q1, q2, price));
FROM sales UNPIVOT ((a, b) FOR pair IN ((q1, q2), (price, price) AS twice));

SELECT * EXCLUDE (approx_unique, q25, q50, q75, std) FROM (SUMMARIZE sales);
SELECT min(COLUMNS(* EXCLUDE (s))) FROM l;
DROP VIEW sales;

SELECT id FROM l ORDER BY id LIMIT 40% OFFSET 1;
SELECT id FROM l ORDER BY id LIMIT (SELECT min(id) + 1 FROM r);
SELECT * EXCLUDE (l.id) FROM l JOIN r USING (id);
SELECT * RENAME (l.id AS both_ids) FROM l FULL JOIN r USING (id);
SELECT can_cast_implicitly(id, 1.0::DOUBLE), cast_to_type('1', id), constant_or_null(1, k), invoke(lambda x: x * x, id) AS square FROM l;
SELECT overlay(s PLACING 'xy' FROM 2 FOR id), s ~ ANY(['a', NULL]) AS some_, s !~* ALL(['A', 'B']) AS none_ FROM l;
FROM repeat('a', 3);
SELECT round(geomean(id), 6) AS mean, weighted_avg(k, id) AS weighted FROM l;
SELECT id, round(geomean(id) OVER (ORDER BY id), 6) AS mean FROM l;
SELECT l.id FROM l JOIN BY (TYPE anti) r ON l.k = r.k;
