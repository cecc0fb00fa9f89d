CREATE TABLE stock (id INTEGER PRIMARY KEY, item VARCHAR DEFAULT 'none' NOT NULL, price DOUBLE CHECK (price > 0), UNIQUE (item, price));
INSERT INTO stock VALUES (1, 'a', 1), (2, DEFAULT, NULL);
INSERT INTO stock (id) VALUES (3), ('4');
INSERT INTO stock BY NAME SELECT 5.5 AS price, 9 AS id;
INSERT INTO main.stock (SELECT id + 100, item || '!', price FROM stock);
-- error INVALID_INPUT
INSERT INTO stock VALUES (50, 'b', 2), (1, 'c', 2);
-- error INVALID_INPUT
INSERT INTO stock VALUES (50, 'b', 2), (50, 'c', 2);
-- error INVALID_INPUT
INSERT INTO stock VALUES (50, 'a', 1);
-- error INVALID_INPUT
INSERT INTO stock VALUES (50, NULL, 1);
-- error INVALID_INPUT
INSERT INTO stock VALUES (50, 'b', -1);
-- error CONVERSION
INSERT INTO stock VALUES (50, 'b', 1), ('x', 'c', 1);
-- error BINDER
INSERT INTO stock VALUES (50, 'b');
-- error BINDER
CREATE TABLE stock (a INTEGER);
CREATE TABLE IF NOT EXISTS stock (a INTEGER);
-- ordered
FROM stock;
-- ordered
DESCRIBE stock;
SELECT column_name FROM (DESCRIBE SELECT id + 1, item AS thing FROM stock) WHERE "null" = 'NO';
FROM information_schema.columns WHERE table_name = 'stock';
FROM information_schema.tables WHERE table_name = 'stock';
SELECT stock.item, l.id FROM stock JOIN l ON stock.id = l.id;

-- Several blocks, with text that is coded in some and not in others.
CREATE TABLE many (n, label) AS SELECT range, CASE WHEN range % 7 > 0 THEN 'v' || range % 5 END, range / 4 AS n_1 FROM range(70000);
INSERT INTO many SELECT n + 70000, 'w' || n, NULL FROM many WHERE n < 300;
SELECT count(*), count(label), count(DISTINCT label), sum(n), sum(n_1) FROM many;
FROM many WHERE n BETWEEN 69998 AND 70001;
SELECT label, count(*) FROM many JOIN stock ON n = id GROUP BY ALL;
CREATE OR REPLACE TABLE many AS SELECT max(label) AS last FROM many;
FROM many;
DROP TABLE many;
-- error BINDER
FROM many;
DROP TABLE IF EXISTS many;

CREATE MACRO blend(x, y := 2) AS x + y, (x, y, z) AS x * y * z;
SELECT blend(id), blend(id, 5), blend(1, y := id), blend(id, 2, 3) FROM stock;
-- error BINDER
SELECT blend(1, w := 2);
CREATE MACRO dearer(limit_) AS (SELECT count(*) FROM stock AS other WHERE other.price > limit_);
SELECT id, dearer(price) FROM stock;
CREATE MACRO spread(x) AS max(x) - min(x);
SELECT item, spread(id) FROM stock GROUP BY ALL;
CREATE MACRO first_ids(bound) AS TABLE SELECT id FROM stock WHERE id < bound;
SELECT f.id FROM first_ids(blend(2)) AS f;
DROP MACRO blend;
-- error BINDER
SELECT blend(1);

PREPARE restock AS INSERT INTO stock (id, price) VALUES ($2, $1 * 2);
EXECUTE restock(4.5, 77);
SET default_null_order = 'nulls first';
SET default_order = 'desc';
SELECT price, id FROM stock ORDER BY price, id ASC;
SELECT current_setting('default_null_order'), current_setting('default_order');
RESET default_null_order;
RESET default_order;
DROP TABLE stock;
