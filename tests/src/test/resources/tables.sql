-- DuckDB runs this and writes each table as Parquet; both engines then read those files.

-- Repeated keys, NULL keys, and keys that only one side has.
CREATE TABLE l AS FROM (VALUES
  (1, 1, 10, 'a'), (2, 1, 20, 'b'), (3, 2, NULL, 'a'), (4, NULL, 40, NULL), (5, 3, 50, ''),
  (6, NULL, NULL, 'c'), (7, 5, 70, 'ж'), (8, 2, 20, 'a string that is longer than a few words')) t(id, k, v, s);

CREATE TABLE r AS FROM (VALUES
  (1, 1, 10, 'a'), (2, 1, 15, 'a'), (3, 2, 20, NULL), (4, NULL, 40, 'c'), (5, 4, NULL, ''),
  (6, 4, 60, 'd'), (7, 5, NULL, 'ж'), (8, 6, 80, 'a string that is longer than a few words')) t(id, k, v, s);

CREATE TABLE nobody AS FROM l WHERE false;

CREATE TABLE blanks AS SELECT id, NULL::INTEGER AS k, NULL::VARCHAR AS s FROM l;

-- The ends of every type.
CREATE TABLE edges (
  id INTEGER, b BOOLEAN, i8 TINYINT, i16 SMALLINT, i32 INTEGER, i64 BIGINT, u8 UTINYINT, u32 UINTEGER, u64 UBIGINT,
  f FLOAT, d DOUBLE, small DECIMAL(4,1), money DECIMAL(18,2), wide DECIMAL(38,6), day DATE, moment TIMESTAMP, s VARCHAR);

INSERT INTO edges VALUES
  (1, false, -128, -32768, -2147483648, -9223372036854775808, 0, 0, 0, '-inf', '-inf', -999.9, '-9999999999999999.99',
   '-99999999999999999999999999999999.999999', '0001-01-01', '0001-01-01 00:00:00', ''),
  (2, true, 127, 32767, 2147483647, 9223372036854775807, 255, 4294967295, 18446744073709551615, 'inf', 'inf', 999.9,
   '9999999999999999.99', '99999999999999999999999999999999.999999', '9999-12-31', '9999-12-31 23:59:59.999999', '😀'),
  (3, false, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, '1970-01-01', '1970-01-01', 'a,"b"'),
  (4, true, -1, -1, -1, -1, 128, 2147483648, 9223372036854775808, 'nan', 'nan', -0.1, -0.01, -0.000001,
   '1969-12-31', '1969-12-31 23:59:59.5', 'two' || chr(10) || 'lines'),
  (5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (6, true, 1, 1, 1, 9007199254740993, 2, 2, 2, 0.1, 1e-300, 0.5, 0.05, 0.5, '2024-02-29', '2024-02-29 12:00:00.001', 'A'),
  (7, true, 127, 32767, 2147483647, 9223372036854775807, 255, 7, 7, 1.5, 'nan', 999.9, '9999999999999999.99',
   18446744073709.551616, '2000-01-31', '2000-01-31 00:00:01', 'a');

-- Several row groups: a sorted key, dense and sparse keys, a skewed key, runs of NULLs, and text of few and of many values.
CREATE TABLE facts AS SELECT
  i AS id,
  (i * 7919 % 311)::INTEGER AS dense,
  CASE WHEN i % 11 > 0 THEN (i * 31 % 500) * 1000000000039 - 250000000000000 END AS sparse,
  CASE WHEN i % 10 < 8 THEN 7 ELSE i % 97 END::SMALLINT AS skewed,
  CASE WHEN i NOT BETWEEN 2000 AND 4500 THEN ((i * 104729 % 200001 - 100000) * 0.01)::DECIMAL(12,2) END AS amount,
  (i * 37 % 1000) / 8 AS ratio,
  DATE '2019-12-01' + (i // 9)::INTEGER AS day,
  ['red', 'green', 'blue', '', NULL, 'Red', 'crème brûlée'][1 + i * 5 % 7] AS colour,
  'item ' || (i * 613 % 6007) || repeat('x', i % 23) AS label,
  CASE WHEN i % 13 > 0 THEN i % 3 = 0 END AS flag
FROM range(7000) t(i);

CREATE TABLE dims AS SELECT
  (i * 2)::INTEGER AS dense,
  i * 3 * 1000000000039 - 250000000000000 AS sparse,
  'group ' || i % 6 AS category,
  CASE WHEN i % 5 > 0 THEN (i * 1.25)::DECIMAL(8,3) END AS weight,
  ['red', 'blue', 'black', NULL][1 + i % 4] AS colour
FROM range(200) t(i);
