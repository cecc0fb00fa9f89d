-- Parts that vary by row
SELECT p, date_part(p, m), date_trunc(p, m), date_diff(p, TIMESTAMP '2020-01-31 12:00', m), date_sub(p, TIMESTAMP '2020-01-31 12:00', m), date_diff(p, m::DATE, DATE '2000-05-06') FROM (VALUES (TIMESTAMP '2021-01-03 15:04:05.06'), (TIMESTAMP '1969-12-31 23:59:59.9995'), (TIMESTAMP '2020-02-29'), (TIMESTAMP 'infinity'), (NULL)) t(m), (VALUES ('century'), ('year'), ('isoyear'), ('quarter'), ('month'), ('week'), ('dow'), ('hour'), ('ms'), ('epoch')) u(p);

-- Spans, epochs, zones and formats
SELECT row(age(m, TIMESTAMP '2020-01-31 12:00'), julian(m), date_part(['year', 'epoch'], m), epoch_ms(m), epoch_us(m), nanosecond(m), isfinite(m), dayname(m), monthname(m), days_in_month(m))::VARCHAR AS fields FROM (VALUES (TIMESTAMP '2021-01-03 15:04:05.06'), (TIMESTAMP '1969-12-31 23:59:59.9995'), (TIMESTAMP '2020-02-29'), (TIMESTAMP 'infinity'), (NULL)) t(m);
SELECT time_bucket(INTERVAL 5 HOUR, m), time_bucket(INTERVAL 5 MONTH, m::DATE), time_bucket(INTERVAL 2 WEEK, m, INTERVAL 1 DAY), time_bucket(INTERVAL 1 DAY, m::TIMESTAMPTZ, 'Asia/Tokyo') FROM (VALUES (TIMESTAMP '2021-01-03 15:04:05.06'), (TIMESTAMP '1969-12-31 23:59:59.9995'), (TIMESTAMP '2020-02-29'), (TIMESTAMP 'infinity'), (NULL)) t(m);
SELECT m AT TIME ZONE 'America/New_York', m::TIMESTAMPTZ AT TIME ZONE 'europe/paris' FROM (VALUES (TIMESTAMP '2021-01-03 15:04:05.06'), (TIMESTAMP '1969-12-31 23:59:59.9995'), (TIMESTAMP '2020-02-29'), (TIMESTAMP 'infinity'), (NULL)) t(m);
SELECT strftime(m, '%a %A %w %u %-d %b %B %y %G %I %p %f %g %z %j %U %W %V %c %%'), strptime(strftime(m, '%d %b %Y %I:%M %p'), '%d %b %Y %I:%M %p') FROM (VALUES (TIMESTAMP '2021-01-03 15:04:05.06'), (TIMESTAMP '1969-12-31 23:59:59.9995'), (TIMESTAMP '2020-02-29'), (TIMESTAMP 'infinity'), (NULL)) t(m);

-- Constants
SELECT strptime('2021 10 3', '%G %V %u'), strptime('2021 0', '%Y %U'), strptime('2021 10 0', '%Y %W %w'), strptime('1 +02:30', '%H %z'), strptime('5', ['%b', '%d']), try_strptime('02-30', '%m-%d');
SELECT make_time(1, 2, 3.4567896), make_timestamp(2020, 1, 1, 24, 0, 0), to_timestamp(1.5), epoch_ms(1500), make_date(5), normalized_interval(INTERVAL '45 days -1 hour'), date_trunc('week', INTERVAL '1 year 13 days');
SELECT now() = current_timestamp AS fixed, current_date = now()::DATE AS today, 0.41000000000000003::DOUBLE, 0.99999997::FLOAT;

-- As a key of groups
SELECT strftime(make_date(k::INTEGER), '%a') AS found, count(*) FROM l GROUP BY found;

SELECT strftime(day, '%Y-%m') AS month_of, count(*) AS n FROM facts GROUP BY ALL;
