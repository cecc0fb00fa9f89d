SELECT * FROM l ORDER BY k, id;
SELECT * FROM l ORDER BY k DESC, id DESC;
SELECT * FROM l ORDER BY k NULLS FIRST, v DESC NULLS FIRST, id;
SELECT id FROM l ORDER BY s DESC, -id;
SELECT v AS k, id FROM l ORDER BY k, 2;
SELECT k, s FROM l ORDER BY ALL;
SELECT * FROM nobody ORDER BY id;
SELECT id FROM edges ORDER BY d, id;
SELECT id FROM edges ORDER BY f DESC, id;
SELECT id FROM edges ORDER BY i64 DESC, id;
SELECT id FROM edges ORDER BY u64, id;
SELECT id FROM edges ORDER BY wide DESC, id;
SELECT id FROM edges ORDER BY b, moment, id;
SELECT id FROM edges ORDER BY s, id;
SELECT id, label FROM facts ORDER BY label, id;
SELECT id FROM facts ORDER BY colour DESC, amount NULLS FIRST, sparse, id;
SELECT colour, sum(amount) FROM facts GROUP BY colour ORDER BY sum(amount) DESC;

SELECT * FROM facts ORDER BY amount DESC, id LIMIT 10;
SELECT id FROM facts ORDER BY amount NULLS FIRST, id DESC LIMIT 5;
SELECT id FROM facts ORDER BY skewed, label, id LIMIT 20 OFFSET 3000;
SELECT id FROM facts ORDER BY id DESC LIMIT 3;
SELECT id FROM facts ORDER BY day, id OFFSET 6995;
SELECT id FROM facts ORDER BY id LIMIT 0;
SELECT id FROM l ORDER BY id LIMIT 100 OFFSET 100;
SELECT id FROM l ORDER BY id LIMIT 9223372036854775807 OFFSET 6;
SELECT sum(id) FROM (SELECT id FROM facts ORDER BY ratio DESC, id LIMIT 2500);
SELECT id FROM (SELECT * FROM facts ORDER BY id LIMIT 100) WHERE flag ORDER BY id;

-- Without ORDER BY, a scan keeps the file's order.
-- ordered
SELECT id FROM facts WHERE dense < 100;

-- ordered
SELECT id, label FROM facts LIMIT 7 OFFSET 4090;

-- ordered
SELECT id + 1 AS following FROM facts WHERE colour = 'red' LIMIT 600;

SELECT count(*) FROM (SELECT * FROM facts a, facts b LIMIT 5000);
SELECT k FROM l UNION ALL SELECT v FROM r UNION ALL SELECT i64 FROM edges ORDER BY 1;
SELECT s FROM l UNION SELECT s FROM r ORDER BY s;

-- Each thread meets the colours in another order, and keeps its own best rows.
SELECT id, colour FROM facts ORDER BY id % 1000, id LIMIT 50;
