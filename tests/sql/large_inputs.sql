-- Inputs large enough for the operators to partition, flush, repack and sort in buckets.
CREATE VIEW big AS SELECT i, (i * 7919) % 150001 AS scattered, (i * 2654435761) % 4294967311 * 1000003 AS sparse,
  CASE WHEN i % 11 = 0 THEN NULL ELSE i % 70001 END AS repeated, 'key ' || ((i * 31) % 50021) AS label,
  CASE i % 3 WHEN 0 THEN 'red' WHEN 1 THEN 'green' END AS colour FROM range(160000) t(i);

SELECT count(*), sum(n), sum(k * n), max(n) FROM (SELECT scattered AS k, count(*) AS n FROM big GROUP BY 1);
SELECT count(*), sum(s), min(k), max(k) FROM (SELECT sparse AS k, sum(i) AS s FROM big GROUP BY 1);
SELECT count(*), sum(s), count(r), max(l) FROM (SELECT sparse, repeated AS r, label AS l, sum(i) AS s FROM big GROUP BY ALL);
SELECT count(*), sum(n), min(k), max(k) FROM (SELECT i::HUGEINT * 300000000000000000 % 99999999999999999999 AS k, count(*) AS n FROM big GROUP BY 1);
SELECT colour, count(DISTINCT label), count(DISTINCT repeated), sum(DISTINCT repeated), count(*), min(label) FROM big GROUP BY 1;
SELECT count(DISTINCT label), count(DISTINCT repeated) FILTER (WHERE i % 2 = 0), avg(repeated) FROM big;

SELECT count(*), sum(a.i), sum(b.i), max(b.label) FROM big a JOIN big b ON a.scattered = b.repeated;
SELECT count(*), sum(a.i - b.i), count(b.colour) FROM big a JOIN big b ON a.sparse = b.sparse;
SELECT count(*), sum(a.i), sum(b.i) FROM big a JOIN big b ON a.label = b.label AND a.colour = b.colour;
SELECT count(*), count(a.i), count(b.i), sum(b.i) FROM big a FULL JOIN big b ON a.repeated = b.scattered - 50000;
SELECT count(*), sum(i) FROM big a WHERE EXISTS (SELECT 1 FROM big b WHERE b.colour = a.colour);
SELECT count(*), sum(i) FROM big a WHERE i < 9000 AND NOT EXISTS (SELECT 1 FROM big b WHERE b.colour = a.colour);
SELECT count(*), sum(i) FROM big a WHERE EXISTS (SELECT 1 FROM big b WHERE b.label = a.label AND b.i > a.i);

SELECT i FROM big ORDER BY label DESC, repeated NULLS FIRST, i LIMIT 5 OFFSET 140000;
SELECT i FROM big ORDER BY colour, sparse DESC LIMIT 5 OFFSET 150000;
SELECT i, label FROM big ORDER BY repeated DESC NULLS FIRST, label, i LIMIT 7 OFFSET 20000;
SELECT i FROM big ORDER BY i DESC LIMIT 3;
SELECT i FROM (SELECT i FROM big WHERE i % 1000 = 1 LIMIT 4 OFFSET 100) ORDER BY i;
SELECT i FROM big WHERE i < 9000 ORDER BY colour DESC NULLS FIRST, repeated % 7 DESC, (i % 5) - 2, label, i;
