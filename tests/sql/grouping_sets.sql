SELECT k, s, count(*), count(v), sum(v), avg(v), min(s), grouping(k, s) FROM l GROUP BY ROLLUP (k, s);
SELECT k, s, sum(v) FILTER (WHERE v > 10), grouping_id(s) FROM l GROUP BY CUBE (k, s) HAVING grouping(k) = 0;
SELECT k, s, count(DISTINCT v) FROM l GROUP BY GROUPING SETS (k, k, (), ROLLUP ((k, s)));
SELECT k, count(*), sum(v) FROM nobody GROUP BY ROLLUP (k);
SELECT k, count(DISTINCT v) FROM nobody GROUP BY CUBE (k);
SELECT 1 AS one FROM l GROUP BY GROUPING SETS ((), k, ());
SELECT k % 2 AS parity, s, grouping(parity) AS g FROM l GROUP BY s, ROLLUP (parity);
SELECT k, grouping(k) FROM l GROUP BY k;
SELECT * FROM (SELECT k, s, count(*) AS n FROM l GROUP BY ROLLUP (k, s)) WHERE k IS NULL;
SELECT k, (SELECT sum(n) FROM (SELECT count(*) AS n FROM l i WHERE i.k < o.k GROUP BY ROLLUP (i.s))) AS n FROM l o;
SELECT colour, flag, dense, sum(amount), avg(ratio), stddev(amount) FROM facts GROUP BY ROLLUP (colour, flag, dense);
SELECT colour, sum(amount), rank() OVER (PARTITION BY grouping(colour) ORDER BY sum(amount)) FROM facts
GROUP BY ROLLUP (colour);
