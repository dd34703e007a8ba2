-- Tables that belong to one session.
-- @no restarts

CREATE TABLE stock (id INT PRIMARY KEY, n INT);
INSERT INTO stock VALUES (1, 10), (2, 20);
#> affected 2
CREATE TABLE moves (stock INT, FOREIGN KEY (stock) REFERENCES stock (id) ON DELETE CASCADE);
INSERT INTO moves VALUES (1), (2);
#> affected 2
CREATE VIEW stock_view AS SELECT * FROM stock;

CREATE TEMPORARY TABLE notes (id INT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(9), UNIQUE (body));
CREATE TEMPORARY TABLE notes (a INT);
#> error 1050
CREATE TEMPORARY TABLE IF NOT EXISTS notes (a INT);
INSERT INTO notes (body) VALUES ('x'), ('y');
#> affected 2, insert id 1
INSERT INTO notes (body) VALUES ('X');
#> error 1062
SELECT * FROM notes ORDER BY id;
#> id: int, body: varchar
#> | 1 | x |
#> | 2 | y |
SELECT COUNT(*) FROM information_schema.tables WHERE table_name = 'notes';
#> COUNT(*): bigint
#> | 0 |
CREATE VIEW of_notes AS SELECT * FROM notes;
#> error 1352
CREATE TEMPORARY TABLE child (a INT, FOREIGN KEY (a) REFERENCES stock (id));
#> error 1215

-- Each session has its own, also under one name and one text.
-- @connection b
SELECT * FROM notes ORDER BY id;
#> error 1146
CREATE TEMPORARY TABLE notes (id INT);
SELECT * FROM notes ORDER BY id;
#> id: int
-- @connection a

-- It hides a table from its session's statements, but not from views and foreign keys.
PREPARE total FROM 'SELECT SUM(n) FROM stock';
EXECUTE total;
#> SUM(n): decimal
#> | 30 |
CREATE TEMPORARY TABLE stock (PRIMARY KEY (id)) SELECT id, n + 1 AS n FROM stock;
#> affected 2
EXECUTE total;
#> SUM(n): decimal
#> | 32 |
SELECT SUM(n) FROM stock_view;
#> SUM(n): decimal
#> | 30 |
DELETE FROM stock WHERE id = 1;
#> affected 1
SELECT COUNT(*) FROM moves;
#> COUNT(*): bigint
#> | 2 |
INSERT INTO moves VALUES (1);
#> affected 1
CREATE TABLE kept SELECT * FROM stock;
#> affected 1
CREATE TABLE empty_copy LIKE notes;
DROP TABLE stock, kept;
EXECUTE total;
#> SUM(n): decimal
#> | 30 |
DROP TEMPORARY TABLE stock;
#> error 1051
DROP TEMPORARY TABLE IF EXISTS stock;
-- @connection b
SELECT * FROM empty_copy;
#> id: int, body: varchar
-- @connection a

-- Creating and dropping commit nothing and are not undone, but the rows are.
BEGIN;
UPDATE stock SET n = 0 WHERE id = 1;
#> affected 1
CREATE TEMPORARY TABLE seen SELECT * FROM stock;
#> affected 2
SELECT * FROM seen ORDER BY id;
#> id: int, n: int
#> | 1 | 0 |
#> | 2 | 20 |
CREATE TEMPORARY TABLE brief LIKE stock;
INSERT INTO brief VALUES (1, 1);
#> affected 1
DROP TEMPORARY TABLE brief;
ROLLBACK;
SELECT * FROM seen;
#> id: int, n: int
SELECT * FROM brief;
#> error 1146
SELECT n FROM stock WHERE id = 1;
#> n: int
#> | 10 |
CREATE TEMPORARY TABLE failed (UNIQUE (k)) SELECT 1 AS k FROM stock;
#> error 1062
SELECT * FROM failed;
#> error 1146
START TRANSACTION READ ONLY;
INSERT INTO seen VALUES (5, 5);
#> affected 1
UPDATE seen SET n = 6;
#> affected 1
COMMIT;

ALTER TABLE seen MODIFY n VARCHAR(3), ADD KEY (n), RENAME TO renamed;
#> affected 1
SELECT * FROM renamed WHERE n = '6';
#> id: int, n: varchar
#> | 5 | 6 |
SHOW CREATE TABLE renamed;
#> Table: varchar, Create Table: varchar
#> | renamed | CREATE TEMPORARY TABLE `renamed` (\n  `id` int NOT NULL,\n  `n` varchar(3) DEFAULT NULL,\n  KEY `n` (`n`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
TRUNCATE notes;
INSERT INTO notes (body) VALUES ('z');
#> affected 1, insert id 1
SELECT * FROM notes;
#> id: int, body: varchar
#> | 1 | z |
-- Maintenance reaches temporary tables, and commits.
CREATE TEMPORARY TABLE kept_up (a INT, KEY (a));
BEGIN;
INSERT INTO kept_up VALUES (1);
#> affected 1
CHECK TABLE kept_up;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.kept_up | check | status | OK |
ROLLBACK;
OPTIMIZE TABLE kept_up;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.kept_up | optimize | note | Table does not support optimize, doing recreate + analyze instead |
#> | test.kept_up | optimize | status | OK |
SELECT * FROM kept_up;
#> a: int
#> | 1 |
