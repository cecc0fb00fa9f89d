SELECT id, next FROM l, LATERAL (SELECT k + 1 AS next);
SELECT l.id, x.id FROM l, (SELECT id FROM r WHERE r.k = l.k) x;
SELECT l.id, x.* FROM l LEFT JOIN LATERAL (SELECT r.id, 1 AS one, l.v FROM r WHERE r.k = l.k) x ON true;
SELECT l.id, x.* FROM l LEFT JOIN LATERAL (SELECT r.v FROM r WHERE r.k <= l.k) x ON x.v = l.v;
SELECT id, n, total FROM l, LATERAL (SELECT count(*) AS n, sum(v) AS total FROM r WHERE r.k = l.k);
SELECT id, n FROM l LEFT JOIN LATERAL (SELECT count(*) AS n FROM r WHERE r.k < l.k) ON n = id;
SELECT id, a, b FROM l, LATERAL (SELECT k AS a UNION ALL SELECT v), LATERAL (SELECT a + id AS b);
SELECT id, (SELECT sum(z) FROM r, LATERAL (SELECT r.v + l.v AS z WHERE r.k = l.k)) AS total FROM l;

-- A subquery of both sides in the condition of an outer, semi or anti join.
SELECT l.id, r.id FROM l LEFT JOIN r ON l.k = r.k AND EXISTS (FROM dims WHERE dense = l.v + r.v);
SELECT l.id, r.id FROM l RIGHT JOIN r ON l.v = (SELECT max(dense) FROM dims WHERE dense <= r.v + l.k);
SELECT id FROM l ANTI JOIN r ON EXISTS (FROM dims WHERE dense = l.v + r.v AND l.k = r.k);
