SELECT id, s LIKE 'a%' AS prefix, s LIKE '%s' AS suffix, s LIKE '_' AS single, s LIKE '%long%few%' AS inside FROM l;
SELECT id, substring(s FROM 1 FOR 2) AS head, substring(s, 3) AS tail, length(s) AS characters FROM edges;
SELECT id, s < 'a' AS earlier, s >= '' AS known, s IN ('a', '😀') AS listed FROM edges;
SELECT count(*) FROM facts WHERE label LIKE '%1xx%' AND label NOT LIKE 'item 2%';
SELECT count(*) FROM facts WHERE label BETWEEN 'item 3' AND 'item 4';
SELECT count(*) FROM facts WHERE colour LIKE 'cr_me%' OR colour ILIKE 'RED';
SELECT substring(colour, 1, 3) AS head, count(*) FROM facts GROUP BY head;
SELECT CASE WHEN flag THEN colour ELSE label END AS either FROM facts WHERE id % 100 = 0;
SELECT id::VARCHAR || ':' || amount::VARCHAR || ':' || day::VARCHAR AS joined FROM facts WHERE id % 500 = 1;
