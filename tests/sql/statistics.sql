SELECT colour, var_pop(amount), variance(ratio), stddev(dense), stddev_pop(ratio), sem(amount), skewness(amount),
    kurtosis(skewed), kurtosis_pop(ratio), entropy(dense)
FROM facts GROUP BY colour;
SELECT flag, corr(amount, id), covar_pop(amount, ratio), covar_samp(id, ratio), regr_slope(amount, id),
    regr_intercept(amount, id), regr_r2(id, amount), regr_count(amount, ratio), regr_avgx(amount, id),
    regr_sxx(amount, id), regr_sxy(amount, id), regr_syy(amount, id)
FROM facts GROUP BY ROLLUP (flag);
SELECT stddev(v), corr(v, k), regr_count(v, k), entropy(k), median(v), list(k), first(s), product(v) FROM nobody;
SELECT k, (SELECT regr_count(i.v, i.k) FROM l i WHERE i.k = o.k + 1) AS n FROM l o;
SELECT stddev(x), skewness(x), corr(x, x), regr_r2(x, x) FROM (VALUES (7.5), (7.5), (7.5)) t(x);
SELECT colour, median(amount), median(id), median(day), median(label), mad(amount), mad(day), mad(ratio),
    quantile_cont(ratio, [0.1, 0.9])[2] AS high, quantile_disc(label, 0.3), percentile_disc(0.2) WITHIN GROUP (ORDER BY id DESC),
    median(DISTINCT dense)
FROM facts GROUP BY colour;
SELECT dense, first(label ORDER BY id DESC), last(amount ORDER BY day NULLS FIRST, id), arg_min(label, id),
    max_by(day, id), (arg_max(id, id, 3))::TEXT AS top, (min(amount, 2))::TEXT AS least, any_value(amount ORDER BY id),
    string_agg(label, '|' ORDER BY amount DESC, id), (list(DISTINCT colour ORDER BY colour))::TEXT AS colours, (histogram(flag))::TEXT AS flags
FROM facts GROUP BY dense;
SELECT k, count_if(v > 10), product(v), bit_and(v), bit_or(v), bit_xor(v), fsum(v), mode(k), (min([v, k]))::TEXT AS pair FROM l GROUP BY k;
SELECT first(s), last(v), list(v)::TEXT AS vs, string_agg(s) FROM (FROM l ORDER BY v DESC, s, k LIMIT 5);
SELECT colour, avg(to_days(least(dense, 0)::INTEGER + 3)) AS same,
    max(to_days(dense::INTEGER)), min(label), count(DISTINCT to_days(dense::INTEGER))
FROM facts GROUP BY colour;
SELECT id, arg_max(label, id) OVER w, (list(id) OVER w)::TEXT AS ids, median(amount) OVER w, bit_xor(id) OVER w,
    first_value(id ORDER BY amount, id) OVER w
FROM facts WINDOW w AS (PARTITION BY colour ORDER BY id ROWS BETWEEN 20 PRECEDING AND 1 FOLLOWING);
-- error BINDER
SELECT quantile_cont(v, 2) FROM l;
-- error BINDER
SELECT stddev(s) FROM l;
