-- Reading
SELECT row(j -> 'a', j ->> '$.a[3]', j -> '$.a[#-1]', j -> '/b/c', j -> 0, j -> '$[*].a', j ->> '$.*', j -> ['a', 'z'], json_value(j, '$.a[3]'))::VARCHAR AS fields FROM (VALUES ('{"a": [1, 2.50, 1e2, "x\u00e9\n", null], "b": {"c": true}}'), ('[{"a": -1}, {"a": null}, 3,]'), ('"t"'), (NULL)) t(j);
SELECT row(json_type(j), json_type(j, '$[0].a'), json_keys(j), json_array_length(j), json_array_length(j, 'a'), json_exists(j, 'b'), json(j), json_pretty(j))::VARCHAR AS fields FROM (VALUES ('{"a": [1, 2.50, 1e2, "x\u00e9\n", null], "b": {"c": true}}'), ('[{"a": -1}, {"a": null}, 3,]'), ('"t"'), (NULL)) t(j);
SELECT (j -> '$.a[1]')::INTEGER, (j -> '$.b.c')::INTEGER, (j -> '$.a[4]')::DOUBLE, TRY_CAST(j::JSON AS INTEGER) AS whole, (j::JSON).b AS field FROM (VALUES ('{"a": [1, 2.50, 1e2, "x\u00e9\n", null], "b": {"c": true}}'), ('[{"a": -1}, {"a": null}, 3,]'), ('"t"'), (NULL)) t(j);

-- Validity
SELECT json_valid(j), TRY_CAST(j AS JSON) AS checked FROM (VALUES (''), ('01'), ('1 2'), ('[1,,]'), ('{"a" 1}'), ('"\ud800"'), ('"\ud83d\ude00"'), ('-inf'), ('[1'), ('1e'), (' nul'), ('{"a":{}}')) t(j);

-- Writing
SELECT to_json({a: 1.50, b: [1e20, 1e-7, 1e21], c: DATE '2020-01-01', d: NULL, e: MAP {1: 'x"'}}), json_object('a', 1, 'b', NULL), json_array(1, NULL, 'a'), json_array(), 1::JSON AS one;

-- As a key of groups
SELECT json_array(k, s) ->> 1 AS found, count(*) FROM l GROUP BY found;

SELECT json_type(to_json(k)) AS kind, count(*) AS n FROM l GROUP BY ALL;
