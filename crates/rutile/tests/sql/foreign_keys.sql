CREATE TABLE parent (id INT PRIMARY KEY, code VARCHAR(5), plain INT, loose INT, UNIQUE (code), KEY (loose));

-- Names of constraints, and of the indexes made for them.
CREATE TABLE child (a INT, b INT, c VARCHAR(9), d INT, KEY (d, a), FOREIGN KEY (a) REFERENCES parent (id) ON DELETE CASCADE, CONSTRAINT by_b FOREIGN KEY (b) REFERENCES parent (ID) ON UPDATE SET NULL, FOREIGN KEY by_c (c) REFERENCES parent (code), FOREIGN KEY (d) REFERENCES parent (id) ON DELETE RESTRICT);
SHOW CREATE TABLE child;
CREATE INDEX wider ON child (b, a);
SHOW CREATE TABLE child;

-- What a definition must meet.
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES nothing (id));
CREATE TABLE t (a INT, FOREIGN KEY (b) REFERENCES parent (id));
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (nothing));
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (id, code));
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (plain));
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (loose));
CREATE TABLE t (a BIGINT, FOREIGN KEY (a) REFERENCES parent (id));
CREATE TABLE t (a CHAR(5) COLLATE utf8mb4_bin, FOREIGN KEY (a) REFERENCES parent (code));
CREATE TABLE t (a INT NOT NULL, FOREIGN KEY (a) REFERENCES parent (id) ON DELETE SET NULL);
CREATE TABLE t (a INT, CONSTRAINT by_b FOREIGN KEY (a) REFERENCES parent (id));
CREATE TABLE t (a INT CHECK (a > 0), FOREIGN KEY (a) REFERENCES parent (id) ON UPDATE CASCADE);
CREATE TABLE t (b INT, a INT AS (b), FOREIGN KEY (a) REFERENCES parent (id));
CREATE TABLE t (b INT, a INT AS (b) STORED, FOREIGN KEY (a) REFERENCES parent (id) ON UPDATE CASCADE);
CREATE TABLE t (a INT, b INT AS (a) STORED, FOREIGN KEY (a) REFERENCES parent (id) ON UPDATE CASCADE);

-- What a foreign key forbids.
DROP TABLE parent;
TRUNCATE parent;
DROP INDEX wider ON child;
DROP INDEX code ON parent;
ALTER TABLE child DROP a;
ALTER TABLE parent DROP code;
ALTER TABLE child MODIFY a BIGINT;
ALTER TABLE parent MODIFY id BIGINT;
ALTER TABLE child MODIFY b INT NOT NULL;
ALTER TABLE child DROP FOREIGN KEY nothing;

-- Renames reach the other side.
ALTER TABLE parent RENAME COLUMN id TO number;
RENAME TABLE parent TO elder, child TO younger;
ALTER TABLE younger DROP FOREIGN KEY younger_ibfk_2, DROP CONSTRAINT by_b;
SHOW CREATE TABLE younger;

-- A new key is checked against the rows.
INSERT INTO elder (number) VALUES (1), (2);
CREATE TABLE late (id INT PRIMARY KEY, a INT, boss INT);
INSERT INTO late VALUES (1, 1, 3), (2, NULL, 1), (3, 9, NULL);
ALTER TABLE late ADD CONSTRAINT to_elder FOREIGN KEY (a) REFERENCES elder (number);
SHOW CREATE TABLE late;
UPDATE late SET a = 2 WHERE id = 3;
ALTER TABLE late ADD CONSTRAINT to_elder FOREIGN KEY (a) REFERENCES elder (number) ON DELETE CASCADE, ADD FOREIGN KEY (boss) REFERENCES late (id) ON DELETE SET NULL;
INSERT INTO late VALUES (4, 9, NULL);
DELETE FROM elder WHERE number = 2;
SELECT * FROM late ORDER BY id;
TRUNCATE late;

-- With the checks off, a child may come before its parent, which must then fit.
SET foreign_key_checks = 0;
CREATE TABLE early (a INT, FOREIGN KEY (a) REFERENCES awaited (id));
CREATE TABLE awaited (id BIGINT PRIMARY KEY);
CREATE TABLE awaited (id INT);
CREATE TABLE awaited (id INT PRIMARY KEY);
DROP TABLE awaited;
SET foreign_key_checks = 1;
INSERT INTO early VALUES (1);
ALTER TABLE early ADD b INT;
DROP TABLE elder, younger, late, early;
SHOW TABLES;

-- A key that is added while its table is renamed is checked too.
CREATE TABLE tree (id INT PRIMARY KEY, up INT);
INSERT INTO tree VALUES (1, 2);
ALTER TABLE tree ADD FOREIGN KEY (up) REFERENCES tree (id), RENAME TO bush;
