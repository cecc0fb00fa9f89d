SELECT count(*), count(v), sum(v), avg(v), min(v), max(v), min(s), max(s) FROM l;
SELECT count(*), count(v), sum(v), avg(v), min(s), count(DISTINCT k) FROM nobody;
SELECT k, count(*) FROM nobody GROUP BY k;
SELECT count(k), sum(k), max(s), count(DISTINCT s) FROM blanks;
SELECT k, s, count(*) FROM blanks GROUP BY k, s;
SELECT k, count(*), sum(v), avg(v), max(s) FROM l GROUP BY k;
SELECT s, k, count(*) FROM l GROUP BY 1, 2;
SELECT k % 2 AS parity, sum(v) + 1 AS more FROM l GROUP BY parity HAVING count(*) > 1;
SELECT sum(v) FROM l HAVING sum(v) < 0;
SELECT k, sum(v) FROM l GROUP BY ALL;
SELECT DISTINCT k, s FROM l;
SELECT k, count(*) FILTER (WHERE v > 10) AS large, sum(v) FILTER (WHERE s = 'a') AS chosen FROM l GROUP BY k;

-- Sums widen, and are exact.
SELECT sum(i8), sum(i32), sum(i64), sum(u64), sum(small), sum(money) FROM edges;
SELECT b, sum(i64), sum(money), avg(i32), avg(small) FROM edges GROUP BY b;
SELECT min(i64), max(i64), min(u64), max(u64), min(wide), max(wide), min(d), max(d), min(f), max(f) FROM edges;
SELECT min(day), max(moment), min(s), max(s), min(b), bool_and(b), bool_or(b) FROM edges;
SELECT d, count(*) FROM edges GROUP BY d;
SELECT i64, wide, count(*) FROM edges GROUP BY i64, wide;
SELECT x = 0 AS zero, count(*) FROM (VALUES (0.0::DOUBLE), (-0.0::DOUBLE), (0.0::DOUBLE * -1)) t(x) GROUP BY x;

SELECT dense, count(*), sum(amount), avg(amount), avg(ratio), min(label), max(day) FROM facts GROUP BY dense;
SELECT sparse, count(amount), max(colour) FROM facts GROUP BY sparse;
SELECT colour, flag, count(*), sum(amount * (1 - amount)), bool_and(flag) FROM facts GROUP BY colour, flag;
SELECT label, count(*) FROM facts GROUP BY label HAVING count(*) > 1;
SELECT count(*), sum(n), max(n) FROM (SELECT label, skewed, day, count(*) AS n FROM facts GROUP BY ALL);
SELECT id // 3 AS triple, sum(amount) FROM facts GROUP BY triple;
SELECT extract(year FROM day) AS y, extract(month FROM day) AS m, count(*) FROM facts GROUP BY y, m;
SELECT count(DISTINCT label), count(DISTINCT sparse), sum(DISTINCT dense), avg(DISTINCT skewed), count(*) FROM facts;
SELECT colour, count(DISTINCT skewed), count(DISTINCT flag), sum(amount) FROM facts GROUP BY colour;
SELECT skewed, count(DISTINCT colour) FILTER (WHERE flag) AS colours FROM facts GROUP BY skewed;
SELECT dense, any_value(dense + 1) AS following FROM facts GROUP BY dense;

-- error BINDER
SELECT k, v FROM l GROUP BY k;

-- error BINDER
SELECT id FROM l WHERE sum(v) > 1;
