SELECT count(*), sum(a.id - b.id) FROM facts a JOIN facts b ON a.id BETWEEN b.id - 2 AND b.id + 1;
SELECT count(*), count(d.dense), sum(f.id) FROM facts f LEFT JOIN dims d ON f.amount >= d.weight AND f.amount < d.weight + 2;
SELECT count(*), count(f.id), count(d.dense) FROM facts f FULL JOIN dims d ON f.sparse > d.sparse AND f.dense < d.dense - 300;
SELECT count(*), sum(a.id) FROM facts a JOIN facts b ON a.colour = b.colour AND a.ratio < b.ratio AND a.day > b.day AND b.id < 150;
SELECT count(*), sum(a.id) FROM facts a JOIN (FROM facts WHERE id < 30) b ON a.label <= b.label AND a.colour > b.colour;
SELECT count(*) FROM dims d WHERE NOT EXISTS (FROM facts f WHERE f.amount > d.weight AND f.id < d.dense);
SELECT dense, weight > ALL (SELECT weight FROM dims x WHERE x.dense > d.dense AND x.dense < 100) AS above FROM dims d;
WITH e AS (SELECT d, wide, u64 FROM edges, range(5)) SELECT count(*) FROM e a JOIN e b ON a.d <= b.d AND a.wide >= b.wide AND a.u64 <= b.u64;

-- ASOF
SELECT l.id, r.id FROM l ASOF JOIN r ON l.v >= r.v;
SELECT l.id, r.id FROM l ASOF LEFT JOIN r ON l.k = r.k AND l.v > r.v;
SELECT l.id, r.id FROM l ASOF FULL JOIN r ON r.v >= l.v;
SELECT l.id, r.id FROM l ASOF JOIN r ON r.v >= l.v AND r.id <> 3;
SELECT * FROM l ASOF LEFT JOIN r USING (k, v);
SELECT l.id, r.id FROM l ASOF LEFT JOIN r ON l.v < r.v AND l.id + r.id > 7;
SELECT id FROM l ASOF ANTI JOIN r ON l.k = r.k AND l.v >= r.v;
SELECT count(*), count(d.dense), sum(d.dense * f.id) FROM facts f ASOF LEFT JOIN dims d ON f.colour = d.colour AND f.amount >= d.weight;
SELECT count(*), sum(f.id) FROM dims d ASOF JOIN facts f ON d.weight < f.amount;

-- POSITIONAL
SELECT l.id, f.id FROM l POSITIONAL JOIN (FROM facts LIMIT 12) f;
SELECT count(*), count(d.dense), sum(f.id * d.dense) FROM facts f POSITIONAL JOIN dims d;

-- Samples
SELECT count(*), count(DISTINCT id) FROM facts USING SAMPLE 100;
SELECT count(*) FROM facts TABLESAMPLE reservoir(10%) REPEATABLE (7);
SELECT count(*) BETWEEN 1200 AND 1600 AS near, avg(id) BETWEEN 3200 AND 3800 AS even FROM facts USING SAMPLE 20 PERCENT (bernoulli, 3);
SELECT count(*) FROM ((FROM facts USING SAMPLE 50% (system, 1)) INTERSECT (FROM facts USING SAMPLE 0%));
