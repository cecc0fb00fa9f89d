-- Regular expressions
SELECT regexp_replace(s, '^https?://(?:www\.)?([^/]+)/.*$', '\1'), regexp_replace(s, 'b*', '-', 'g'), regexp_replace(s, '(B)+', '[\1\\]', 'i') FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT row(regexp_extract(s, '(\d), (.)', 2), regexp_extract(s, 'x', 0, 'k'), regexp_extract(s, '(b)(x)?', ['p', 'q']), regexp_escape(s))::VARCHAR AS fields FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT row(regexp_extract_all(s, 'b*'), regexp_extract_all(s, '(x)?(?:b|1)+', 1), regexp_extract_all(s, '(b)(c)?', ['p', 'q']), string_split_regex(s, '\b'), string_split_regex(s, 'b*'))::VARCHAR AS fields FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT s ~ 'b{2}', s !~* 'B', s SIMILAR TO '.*?c', s NOT SIMILAR TO '(a|b)*c', s GLOB '*[b-c]', regexp_matches('abbc', s), regexp_matches(s, '.', 'l') FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);

SELECT regexp_matches(repeat('a', 2000), 'a*a*a*a*a*a*b'), regexp_extract(repeat('a', 200) || 'cb', '(a*a*a*a*b)', 1);

-- Reshaping
SELECT lpad(s, 6, 'xü'), rpad(s, 3, 'x'), repeat(s, 2), reverse(s), translate(s, 'abé', 'üx'), overlay(s PLACING 'XY' FROM 2 FOR 1), overlay(s, 'XY', 0) FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT row(concat_ws('-', s, NULL, 1), string_split(s, 'b'), string_split(s, ''), split_part(s, 'b', -1), split_part(s, '/', 2), ascii(s), unicode(s), chr(233))::VARCHAR AS fields FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT length_grapheme(s), left_grapheme(s, -1), right_grapheme(s, 2), substring_grapheme(s, -3, 2), strip_accents(s), nfc_normalize(s), bit_length(s) FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT levenshtein(s, 'abcb'), damerau_levenshtein(s, 'abcb'), jaro_similarity(s, 'babc'), jaro_winkler_similarity(s, 'abbd'), jaccard(s || 'a', 'ab') FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT md5(s), sha1(s), sha256(s), md5_number_lower(s), hex(s), bin(s), decode(unhex(hex(s))), decode(from_base64(base64(encode(s)))), url_decode(url_encode(s)) FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);
SELECT row(parse_path(s), parse_dirname(s), parse_dirpath(s), parse_filename(s, true), parse_filename(s, 'backslash'), try(s[2]::INTEGER))::VARCHAR AS fields FROM (VALUES (''), ('abbc'), ('é1, ü2'), ('http://www.a.b/c'), ('a/b.c'), (NULL)) t(s);

-- Formatting
SELECT printf('%5.2f|%-5d|%05d|%+d|%x|%#X|%#o|%c|%%|%e|%g|%G', 1.005, 1, -2, 3, -1, 255, 8, 65, 1.5, 1e-5, 1e20), printf('%2$s %1$,d', 1234567, 'é');
SELECT format('{:>5}|{:*^5}|{:05}|{:#b}|{:.3}|{:,.2f}|{}|{{}}', 1, 'é', -4, 5, 1234.5678, 1234.5, 1e20), format_bytes(-1536), bar(3.3, 0, 10, 3.7);

-- Bits and numbers
SELECT n & 6, n | 8, xor(n, 3), ~n, n >> 1, try(n << 27), n::HUGEINT >> 65, try(n::HUGEINT << 70), bit_count(n), hex(n), try(to_base(n, 7, 3)) FROM (VALUES (0), (5), (25), (-35), (NULL)) t(n);
SELECT gcd(n, 15), lcm(n, 15), try(factorial(n)), try(binom(n, 3)), round_even(n, -1), round_even(n * 0.1, 0), even(n), fmod(n, 3), try(100 // n) FROM (VALUES (0), (5), (25), (-35), (NULL)) t(n);

-- As a key of groups
SELECT regexp_replace(s, '[a-c]', 'x') AS found, count(*) FROM l GROUP BY found;

SELECT reverse(lpad(dense::VARCHAR, 2, '0')) AS code, count(*) AS n FROM facts GROUP BY ALL;
