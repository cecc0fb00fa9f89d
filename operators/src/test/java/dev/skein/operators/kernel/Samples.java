package dev.skein.operators.kernel;

import dev.skein.core.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Awkward values of every type, as text. The first [#TAME] of each type overflow in no short expression.
final class Samples {
    static final int TAME = 5;
    static final Type MONEY = Type.decimal(15, 2);
    static final Type WIDE_MONEY = Type.decimal(38, 4);
    static final Map<Type, List<String>> BY_TYPE = new LinkedHashMap<>();

    static {
        add(Type.BOOLEAN, "true|false|true|false|true");
        add(Type.TINYINT, "0|1|-1|2|5|127|-128|-55");
        add(Type.SMALLINT, "0|1|-1|2|15|32767|-32768|181");
        add(Type.INTEGER, "0|1|-1|2|-3|2147483647|-2147483648|46341|25|12");
        add(Type.BIGINT, "0|1|-2|3|7|9223372036854775807|-9223372036854775808|3037000500|9007199254740993|-1|2024");
        add(
                Type.HUGEINT,
                "0|1|-1|4|-15|170141183460469231731687303715884105727|9223372036854775808"
                        + "|-170141183460469231731687303715884105728|-9223372036854775808|13043817825332782213");
        add(Type.UTINYINT, "0|1|2|3|15|255|128");
        add(Type.USMALLINT, "0|1|2|3|15|65535|256");
        add(Type.UINTEGER, "0|1|2|3|15|4294967295|65536");
        add(Type.UBIGINT, "0|1|2|3|15|18446744073709551615|9223372036854775808|4294967296");
        add(Type.decimal(4, 1), "0|0.5|-2.5|1.4|10|999.9|-999.9|-0.5");
        add(Type.decimal(3, 3), "0|0.5|-0.25|0.001|0.125|0.999|-0.999");
        add(Type.decimal(5, 0), "0|1|-2|15|50|99999|-99999");
        add(MONEY, "0|0.05|-1.5|24|1.01|9999999999999.99|-9999999999999.99|104949.5");
        add(Type.decimal(18, 9), "0|1.5|-0.000000001|2|3.25|999999999.999999999|-123456789.987654321");
        add(
                WIDE_MONEY,
                "0|1.5|-0.0001|2|-7.125|9999999999999999999999999999999999.9999|922337203685477.5808"
                        + "|-9999999999999999999999999999999999.9999|-12345678901234567890.5|922337203685477.5807");
        add(Type.decimal(30, 20), "0|1.5|-0.00000000000000000001|0.05|2|9999999999.99999999999999999999|-2.5");
        add(Type.FLOAT, "0|1.5|-2.5|0.25|3|nan|inf|-inf|-0.0|3.4028235e38|1e-45|0.1|16777216|1e10");
        add(
                Type.DOUBLE,
                "0|1.5|-2.5|0.25|3|nan|inf|-inf|-0.0|1.7976931348623157e308|5e-324|0.1|1e15|1e16|1e-5"
                        + "|9223372036854775808|0.49999999999999994|123456.789|-1|1|8|2147483647.5");
        add(
                Type.VARCHAR,
                "|a|ab|special requests|añb€😀|%|_|a%|%b|%a%b%|_ñ%|%e_ue%s|  padded\u00a0 |ÀßǆİΣ|AB|b|\\|aaab"
                        + "|the quick brown fox jumps over the special lazy dog's requests ab|aa");
        add(Type.BLOB, "|a|ab|\\x00|\\xFF\\x27b|\\x5C\\x22 ~\\x7F");
        add(
                Type.DATE,
                "1970-01-01|1995-03-15|2000-02-29|1969-12-31|2021-01-03|2024-12-30|1900-01-31|0001-01-01"
                        + "|0001-12-31 (BC)|0753-04-21 (BC)|10000-01-01|infinity|-infinity|5881580-07-10|5877642-06-25 (BC)");
        add(Type.TIME, "00:00:00|12:34:56.789|23:59:59.999999|01:02:03|00:00:00.000001|24:00:00");
        String moments = "1970-01-01 00:00:00|1995-03-15 12:34:56.789|2000-02-29 23:59:59.999999"
                + "|1969-12-31 23:59:59.5|2021-01-31 01:02:03|infinity|-infinity";
        add(
                Type.TIMESTAMP,
                moments + "|0044-03-15 (BC) 11:00:00|294247-01-10 04:00:54.775806|290309-12-22 (BC) 00:00:00");
        add(Type.TIMESTAMPTZ, moments + "|2024-06-01 01:00:00+05:30");
        add(
                Type.INTERVAL,
                "0 days|1 month|30 days|-1 year 2 days|36:00:00.5|1 day -00:00:01|24 hours|1 day"
                        + "|-5 months -3 days -04:05:06.789|2147483647 months|1234 years 11 months|23:59:59");
    }

    private Samples() {}

    private static void add(Type type, String values) {
        BY_TYPE.put(type, List.of(values.split("\\|", -1)));
    }
}
