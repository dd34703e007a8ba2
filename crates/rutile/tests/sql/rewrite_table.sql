-- A rewrite keeps what earlier changes left in the rows.
CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, a INT, e ENUM('x', 'y'), seen TIMESTAMP NULL, KEY (e));
SET sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO');
INSERT INTO t VALUES (0, 1, 'y', '2020-01-01 10:00:00'), (5, -2, 'x', NULL);
SET sql_mode = DEFAULT;
ALTER TABLE t ADD b VARCHAR(3) NOT NULL DEFAULT 'old', ADD KEY (b);
ALTER TABLE t ALTER b SET DEFAULT 'new';
INSERT INTO t (a) VALUES (3);
SET time_zone = '+02:00';
ALTER TABLE t MODIFY a CHAR(4), MODIFY e ENUM('y', 'z', 'x'), ADD c INT NOT NULL, ADD d INT DEFAULT (a * 2);
SET time_zone = DEFAULT;
SELECT * FROM t ORDER BY e, id;
SELECT id FROM t FORCE INDEX (b) WHERE b = 'old' ORDER BY id;
ALTER TABLE t MODIFY e ENUM('y', 'z');
ALTER TABLE t MODIFY a INT UNSIGNED;
INSERT INTO t (c) VALUES (1);
SELECT MAX(id) FROM t;

-- Values that become equal.
CREATE TABLE u (s VARCHAR(5) COLLATE utf8mb4_bin, n DECIMAL(3,1), UNIQUE (s), UNIQUE (n));
INSERT INTO u VALUES ('a', 1.1), ('A', 1.2), (NULL, NULL), (NULL, NULL);
ALTER TABLE u MODIFY s VARCHAR(5);
ALTER TABLE u MODIFY n INT;
SELECT * FROM u ORDER BY n;

-- Character sets.
CREATE TABLE c (a VARCHAR(5) DEFAULT 'é', b TINYTEXT, e ENUM('e', 'o'), raw VARBINARY(2), KEY (b(3))) CHARSET latin1;
INSERT INTO c VALUES ('ñ', 'ü', 'e', 0xe9);
ALTER TABLE c CONVERT TO CHARACTER SET utf8mb4;
SHOW CREATE TABLE c;
SELECT HEX(a), HEX(b), HEX(e), HEX(raw) FROM c;
ALTER TABLE c DEFAULT CHARSET latin1, ADD z CHAR(1);
SHOW CREATE TABLE c;
ALTER TABLE c MODIFY a VARCHAR(5) CHARSET ascii;

-- Outside strict mode, values are cut to fit.
CREATE TABLE lax (a INT, s VARCHAR(5));
INSERT INTO lax VALUES (300, 'abcde'), (NULL, 'a');
SET sql_mode = '';
ALTER TABLE lax MODIFY a TINYINT NOT NULL, MODIFY s VARCHAR(2), ADD d DATE NOT NULL;
SET sql_mode = DEFAULT;
SELECT a, s, d + 0 FROM lax ORDER BY a;

-- Generated columns are computed again, and their indexes follow.
CREATE TABLE g (a INT, b INT AS (a + 1) STORED, KEY (b));
INSERT INTO g (a) VALUES (1), (2);
ALTER TABLE g MODIFY b INT AS (a * 10) STORED;
SELECT a FROM g FORCE INDEX (b) WHERE b = 20;
ALTER TABLE g MODIFY b INT AS (a * 10) VIRTUAL;
UPDATE g SET a = 7 WHERE a = 1;
SELECT * FROM g ORDER BY b;

-- A new column that defaults to the time gets one time for all rows.
ALTER TABLE g ADD made DATETIME NOT NULL DEFAULT NOW(), ADD stamp TIMESTAMP DEFAULT NOW();
SELECT COUNT(*) FROM g WHERE made = stamp AND made > '2020-01-01';
