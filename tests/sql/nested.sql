-- Literals, their types and their text.
SELECT [1, 2.5], ARRAY[1], [], {a: 1, 'b c': [NULL]}, (1, 'x'), MAP {'k': [1]}, array_value(1, 2);
SELECT ['a', '', ' a', 'null', 'a''b', 'a\b', NULL]::TEXT, [INTERVAL 1 YEAR, INTERVAL 0 DAY]::TEXT;
SELECT id, [k, v], {s: s, inside: {k: k}}, MAP {id: s}, l FROM l;

-- Subscripts and slices.
SELECT i, [1, 2, 3][i], [1, 2, 3][i:], [1, 2, 3][:i], [1, 2, 3][i:-:-1], 'héllo'[i], 'héllo'[2:i] FROM range(-5, 6) t(i);
SELECT x.s, t.x.inside.k, x['s'], (x).s, x.* EXCLUDE (inside) FROM (SELECT {s: s, inside: {k: k}} AS x FROM l) t;
SELECT (MAP {1: 'a', 2: NULL})[k], map_extract(MAP {1: 'a'}, k), k IN MAP {1: 2} FROM l;

-- Casts.
SELECT '[[a, "b]"], [], NULL]'::TEXT[][], '{b: 1}'::STRUCT(a DATE, b INTEGER), '{a=[1], "b c"=[]}'::MAP(TEXT, INTEGER[]);
SELECT TRY_CAST('[1, x]' AS INTEGER[]), TRY_CAST('[1' AS INTEGER[]), TRY_CAST([1] AS INTEGER[2]), {a: 1}::MAP(TEXT, TEXT);
SELECT [k, v]::TEXT[], {k: k, v: v}::STRUCT(v DOUBLE, w TEXT), [{a: k}, {b: s}], [s]::TEXT::TEXT[] FROM l;
SELECT [1] AS x UNION ALL SELECT ['a'];
-- error CONVERSION
SELECT ['x']::INTEGER[];
-- error CONVERSION
SELECT [1]::INTEGER[2];
-- error INVALID_INPUT
SELECT MAP {1.1: 1, 1.2: 2}::MAP(INTEGER, INTEGER);

-- Equality and order.
SELECT DISTINCT [k, v] AS x FROM l ORDER BY x DESC;
SELECT a.id, b.id, (a.k, a.s) < (b.k, b.s), [a.k] = [b.k], greatest([a.k], [b.k, 1]) FROM l a, l b;
SELECT a.id, b.id FROM l a JOIN l b ON {k: a.k} = {k: b.k};
SELECT count(*) FROM edges GROUP BY [d];
SELECT count(*) FROM (VALUES (INTERVAL 1 MONTH), (INTERVAL 30 DAY), (INTERVAL 1 DAY)) t(x) GROUP BY x ORDER BY x;
SELECT id, k = ANY([1, NULL]), k > ALL([0, 1]), (k, id) IN (SELECT k, id FROM l WHERE id > 2) FROM l;

-- Functions.
SELECT [k] || [v], list_concat([k], NULL), list_prepend(s, ['z']), flatten([[k], NULL]), list_zip([k, v], [s]) FROM l;
SELECT list_sort([v, k, NULL, 2], 'DESC'), list_grade_up([s, 'b']), list_unique([k, 1]), list_position([1, NULL], k) FROM l;
SELECT list_has_any([k], [1, NULL]), [1, 2] @> [k], list_intersect([k, 2, 2], [2]), array_to_string([s, 'x'], '-') FROM l;
SELECT range(5, 0, -2), generate_series(DATE '2000-01-31', DATE '2000-04-01', INTERVAL 1 MONTH), list_resize([1], 3, 0);
SELECT struct_update({a: k, b: 2}, a := s, c := 3), map_concat(MAP {1: k, 2: v}, MAP {3: 0, 1: id}) FROM l;
SELECT list_sum([k, v]), list_count([k, NULL]), list_min([s, 'b']), list_aggregate([k, v], 'avg') FROM l;
-- error INVALID_INPUT
SELECT map([1, 1], [1, 2]);

-- Lambdas.
SELECT list_transform([k, v], lambda x, i: x * i + id), [x FOR x IN [k, v, NULL] IF x > 1] FROM l;
SELECT list_transform([[1, k], []], lambda x, i: list_transform(x, lambda y: y + i + len(x) + v)) FROM l;
SELECT list_reduce([k, v, 3], lambda a, b, i: a * 10 + b + i), list_reduce([s, 'x'], lambda a, b: b || a, '.') FROM l;
SELECT [x + k % 2 + sum(v) FOR x IN [1]] AS x FROM l GROUP BY k % 2;
SELECT [x + row_number() OVER (ORDER BY id) FOR x IN [1]] AS x FROM l;
SELECT [x + s::INTEGER FOR x IN range(0)] FROM l;
SELECT sum(list_sum([x + i FOR x IN range(i * 900)])), sum(list_reduce(range(i + 1), lambda a, b: a + b)) FROM range(5) t(i);
CREATE MACRO shifted(list, amount) AS [x + amount FOR x IN list];
SELECT shifted([1], x) FROM range(3) t(x);
-- error INVALID_INPUT
SELECT list_reduce([]::INTEGER[], lambda a, b: a + b);

-- UNNEST.
SELECT id, unnest([k, v]), unnest([s]) FROM l;
SELECT unnest([[1, 2], [3]], recursive := true), unnest([10, 20, 30]), unnest({a: {b: 1}}, recursive := true);
SELECT id, x, n FROM l, unnest(range(k)) WITH ORDINALITY u(x, n) WHERE id > 1 AND x < 2;
SELECT id, (SELECT sum(x) FROM unnest([k, v]) u(x)) AS total FROM l;
SELECT unnest([min(v), max(v)]) AS x FROM l GROUP BY k ORDER BY x;
SELECT x % 3 AS part, count(*), sum(i) FROM range(4) t(i), range(i * 1500) u(x) GROUP BY part;
-- error BINDER
SELECT 1 WHERE unnest([true]);
