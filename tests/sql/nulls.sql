SELECT a, b, a AND b AS conjunction, a OR b AS disjunction, NOT a AS negation
FROM (VALUES (true), (false), (NULL)) x(a), (VALUES (true), (false), (NULL)) y(b);

SELECT id, k = v, k < v, k IS NULL, k IS DISTINCT FROM v, k + v, s || 'x' FROM l;
SELECT id, k IN (1, 2) AS plain, k IN (1, NULL) AS with_null, k NOT IN (1, NULL) AS negated FROM l;
SELECT id, v BETWEEN k AND 30 AS inside, v NOT BETWEEN 15 AND NULL AS outside FROM l;
SELECT id, coalesce(v, k, -1) AS first_known, nullif(v, 20) AS blanked FROM l;
SELECT id, CASE WHEN v > 30 THEN 'high' WHEN v > 10 THEN s END AS band, CASE k WHEN 1 THEN v ELSE 0 END AS chosen FROM l;
SELECT id FROM l WHERE NOT (k = 1);
SELECT id FROM l WHERE k = NULL;
SELECT id FROM l WHERE k = k;
SELECT id FROM l WHERE k <> 1 OR v IS NULL;
SELECT id FROM l WHERE NOT (k > 1 AND v > 20);
SELECT id FROM l WHERE s = '';
SELECT id FROM l WHERE s NOT LIKE 'a%';

-- Row groups that are all NULL, partly NULL and free of NULLs.
SELECT count(*) FROM facts WHERE amount IS NULL;
SELECT count(*) FROM facts WHERE amount IS NOT NULL AND id BETWEEN 1990 AND 4510;
SELECT count(*) FROM facts WHERE amount < 0 OR amount IS NULL;
SELECT count(*) FROM facts WHERE NOT flag;
SELECT count(*) FROM facts WHERE colour <> 'red';
SELECT count(*) FROM facts WHERE colour IS NULL OR colour IN ('', 'blue');
SELECT count(*) FROM facts WHERE coalesce(colour, 'none') = 'none';
SELECT count(*) FROM blanks WHERE k IS NULL AND s IS NULL;
