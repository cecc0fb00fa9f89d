SELECT * FROM edges;
SELECT 7 / 2, 7 // 2, -7 // 2, 7 % -2, 1.5 + 1, 1.50 * 2.5, 1.0 / 3, 1e2, 2147483648, 0.1 + 0.2;
SELECT id, i8 + i16 + i32 + i64 AS total, small * small AS square, money - small AS difference FROM edges WHERE id IN (3, 4, 5, 6);
SELECT id, i32::BIGINT * i32 AS square, i64::HUGEINT + i64 AS twice, money::DECIMAL(38,2) * money AS product FROM edges;
SELECT id, i64 > u64 AS larger, money = small AS same, i32 < 2147483648 AS fits, small > 0.05 AS positive FROM edges;
SELECT id, small::INTEGER AS rounded, money::DECIMAL(18,1) AS shorter, TRY_CAST(i64 AS INTEGER) AS narrow FROM edges;
SELECT id FROM edges WHERE d > 1e308;
SELECT id FROM edges WHERE i64 >= 9223372036854775807;
SELECT id FROM edges WHERE i64 < -9223372036854775807;
SELECT id FROM edges WHERE u64 > 9223372036854775807;
SELECT count(*) FROM facts WHERE amount > 10.005 AND amount <= 500;
SELECT count(*) FROM facts WHERE dense < 10.5 AND skewed <> 100000;
SELECT sum(amount * amount * amount), sum(sparse * 1000) FROM facts;
SELECT id, day + INTERVAL 1 MONTH AS later, day - DATE '1970-01-01' AS days FROM edges WHERE id > 2;
SELECT count(*) FROM facts WHERE day >= DATE '2020-01-31' + INTERVAL '1' MONTH AND day < '2021-01-01';

-- A row that a filter or a CASE leaves out cannot fail.
SELECT id, i32 + 1 AS following FROM edges WHERE i32 < 2147483647;
SELECT id, CASE WHEN i64 BETWEEN -5 AND 5 THEN i64 * 1000 END AS scaled FROM edges;
SELECT s::INTEGER AS parsed FROM (VALUES ('1'), ('x'), ('3')) t(s) WHERE s <> 'x';

-- error OVERFLOW
SELECT i8 + i8 FROM edges;

-- error OVERFLOW
SELECT i32 + 1 FROM edges;

-- error OVERFLOW
SELECT i64 - 1 FROM edges;

-- error OVERFLOW
SELECT -i64 FROM edges;

-- error OVERFLOW
SELECT u8 - 1::UTINYINT FROM edges;

-- error OVERFLOW
SELECT sum(sparse * 100000) FROM facts;

-- error OVERFLOW
SELECT money * money FROM edges;

-- error OVERFLOW
SELECT wide + wide FROM edges;

-- error OVERFLOW
SELECT sum(a.wide) FROM edges a, l WHERE a.id = 2;

-- error CONVERSION
SELECT i64::INTEGER FROM edges;

-- error CONVERSION
SELECT s::INTEGER FROM l;
