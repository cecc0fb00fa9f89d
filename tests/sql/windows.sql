SELECT id, row_number() OVER w, rank() OVER v, dense_rank() OVER v, percent_rank() OVER v, cume_dist() OVER v,
    ntile(7) OVER w
FROM facts WINDOW w AS (PARTITION BY colour ORDER BY id), v AS (PARTITION BY colour ORDER BY dense DESC NULLS FIRST);
SELECT id, lag(label) OVER w, lead(amount, 3, -1) OVER w, lag(amount, id % 3 - 1 IGNORE NULLS) OVER w AS varying,
    first_value(amount IGNORE NULLS) OVER w, nth_value(day, 3) OVER w, last(label) OVER w
FROM facts WINDOW w AS (PARTITION BY dense ORDER BY id);
SELECT id, sum(amount) OVER w, count(amount) OVER w, avg(ratio) OVER w, min(label) OVER w, max(amount) OVER w
FROM facts WINDOW w AS (ORDER BY id ROWS BETWEEN id % 700 PRECEDING AND 90 FOLLOWING);
SELECT id, sum(amount) OVER (PARTITION BY colour), count(*) OVER (), max(day) OVER (ORDER BY dense),
    count(DISTINCT dense) OVER (PARTITION BY flag ORDER BY id), stddev(amount) OVER (PARTITION BY skewed)
FROM facts;
SELECT id, count(*) OVER (ORDER BY amount DESC RANGE BETWEEN 2.5 PRECEDING AND 1 FOLLOWING),
    sum(dense) OVER (PARTITION BY flag ORDER BY day RANGE BETWEEN INTERVAL 9 DAYS PRECEDING AND INTERVAL 2 DAYS PRECEDING) AS s,
    min(id) OVER (ORDER BY ratio NULLS FIRST RANGE BETWEEN 0 FOLLOWING AND 0.5 FOLLOWING)
FROM facts;
SELECT id, sum(id) OVER (w GROUPS BETWEEN 2 PRECEDING AND 1 FOLLOWING EXCLUDE TIES),
    min(id) OVER (w GROUPS BETWEEN CURRENT ROW AND 3 FOLLOWING EXCLUDE GROUP),
    max(amount) FILTER (WHERE flag) OVER (w RANGE UNBOUNDED PRECEDING EXCLUDE CURRENT ROW)
FROM facts WINDOW w AS (PARTITION BY colour ORDER BY dense);
SELECT i64, sum(i64) OVER (ORDER BY i64), count(*) OVER (PARTITION BY d), max(wide) OVER (ORDER BY s) FROM edges;
SELECT k, sum(v) OVER (), lag(s) OVER () FROM nobody;
SELECT k, sum(v), sum(sum(v)) OVER (ORDER BY k) FROM l GROUP BY k;
SELECT k, (SELECT max(n) FROM (SELECT sum(i.v) OVER (ORDER BY i.v) AS n FROM l i WHERE i.k <= o.k)) AS n FROM l o;

SELECT id, rank(ORDER BY dense) OVER w, row_number(ORDER BY dense DESC) OVER w, cume_dist(ORDER BY amount) OVER w,
    ntile(5 ORDER BY dense) OVER w, lead(id, 2 ORDER BY dense, id) OVER w, nth_value(id, 9 ORDER BY dense) OVER w,
    lag(amount, 0, 7 IGNORE NULLS) OVER w
FROM facts WINDOW w AS (PARTITION BY flag ORDER BY id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);
-- error INVALID_INPUT
SELECT sum(v) OVER (ORDER BY k ROWS -1 PRECEDING) FROM l;
-- error BINDER
SELECT k FROM l WHERE rank() OVER () = 1;

-- More rows than one bucket of the sort, or one unit of the indexes.
SELECT sum(a), sum(b), sum(c), max(d) FROM (
    SELECT sum(i) OVER w AS a, max(i * 7 % 1009) OVER w AS b, rank() OVER w AS c, lag(i, 40000) OVER w AS d
    FROM range(70000) t(i) WINDOW w AS (ORDER BY i * 31 % 70001 ROWS 35000 PRECEDING));

-- Top rows of each partition.
SELECT id, colour FROM facts QUALIFY row_number() OVER (PARTITION BY colour ORDER BY amount DESC, id) <= 3;
SELECT * FROM (SELECT id, flag, rank() OVER (PARTITION BY flag ORDER BY dense) AS r FROM facts) WHERE r < 40 AND flag;
SELECT * FROM (SELECT id, count(*) OVER (PARTITION BY flag) AS n FROM facts) WHERE id < 5;
SELECT DISTINCT ON (colour) colour, label FROM facts ORDER BY colour, id DESC;
