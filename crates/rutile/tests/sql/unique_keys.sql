-- What counts as a duplicate.

CREATE TABLE n (id INT AUTO_INCREMENT PRIMARY KEY, a INT, b INT, UNIQUE ab (a, b DESC));
INSERT INTO n (a, b) VALUES (1, NULL), (1, NULL), (NULL, NULL), (NULL, NULL), (1, 1), (1, 2);
#> affected 6, insert id 1
DELETE FROM n WHERE b = 2;
#> affected 1
INSERT INTO n (a, b) VALUES (1, 2);
#> affected 1, insert id 7
UPDATE n SET b = 1 WHERE b = 2;
#> error 1062
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1062 | Duplicate entry '1-1' for key 'n.ab' |
UPDATE n SET b = 3 WHERE a = 1 AND b IS NULL;
#> error 1062
UPDATE n SET id = id + 10 WHERE b = 1;
#> affected 1
UPDATE n SET b = b + 1 WHERE a = 1 ORDER BY b DESC;
#> affected 2
SELECT * FROM n;
#> id: int, a: int, b: int
#> | 1 | 1 | NULL |
#> | 15 | 1 | 2 |
#> | 2 | 1 | NULL |
#> | 3 | NULL | NULL |
#> | 4 | NULL | NULL |
#> | 7 | 1 | 3 |
SELECT id FROM n WHERE a = 1 AND b <=> NULL;
#> id: int
#> | 1 |
#> | 2 |

-- Strings are equal as their collation says.
CREATE TABLE s (
  ai VARCHAR(9) UNIQUE, cs VARCHAR(9) COLLATE utf8mb4_0900_as_cs UNIQUE,
  pad VARCHAR(9) COLLATE utf8mb4_general_ci UNIQUE, bin VARCHAR(9) COLLATE utf8mb4_bin UNIQUE,
  raw VARBINARY(9) UNIQUE, head TEXT, UNIQUE (head(2))
);
INSERT INTO s VALUES ('e', 'e', 'e', 'e', 'e', 'éab');
#> affected 1
INSERT IGNORE INTO s (ai) VALUES ('É'), ('e '), ('ss'), ('ß'), (''), (' ');
#> affected 4
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1062 | Duplicate entry 'É' for key 's.ai' |
#> | Warning | 1062 | Duplicate entry 'ß' for key 's.ai' |
INSERT IGNORE INTO s (cs) VALUES ('E'), ('é'), ('e'), ('e ');
#> affected 3
INSERT IGNORE INTO s (pad) VALUES ('É'), ('e  '), ('e\t'), (''), (' ');
#> affected 2
INSERT IGNORE INTO s (bin) VALUES ('E'), ('e '), ('e\0');
#> affected 2
INSERT IGNORE INTO s (raw) VALUES ('E'), ('e '), ('e\0'), ('e'), (x'ff'), (x'ff');
#> affected 4
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1062 | Duplicate entry 'e' for key 's.raw' |
#> | Warning | 1062 | Duplicate entry '\\xFF' for key 's.raw' |
INSERT IGNORE INTO s (head) VALUES ('EAx'), ('e'), ('eb');
#> affected 2
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1062 | Duplicate entry 'EA' for key 's.head' |
UPDATE s SET ai = 'É', head = 'eaz' WHERE ai = 'e';
#> affected 1
SELECT ai FROM s WHERE ai IS NOT NULL ORDER BY ai;
#> ai: varchar
#> |  |
#> |   |
#> | É |
#> | e  |
#> | ss |
SELECT cs FROM s WHERE cs IS NOT NULL ORDER BY cs;
#> cs: varchar
#> | e |
#> | E |
#> | é |
#> | e  |
SELECT pad FROM s WHERE pad IS NOT NULL ORDER BY pad;
#> pad: varchar
#> |  |
#> | e\t |
#> | e |
SELECT bin FROM s WHERE bin >= 'e' ORDER BY bin;
#> bin: varchar
#> | e |
SELECT raw FROM s WHERE raw > 'e' ORDER BY raw DESC;
#> raw: varchar
#> | \xff |
#> | e  |
#> | e\u{0} |
SELECT head FROM s WHERE head = 'ea';
#> head: blob
SELECT head FROM s WHERE head > 'ea' ORDER BY head;
#> head: blob
#> | eaz |
#> | eb |
SELECT pad FROM s WHERE pad = 'E   ';
#> pad: varchar
#> | e |
SELECT pad FROM s WHERE pad LIKE 'e%';
#> pad: varchar
#> | e |
#> | e\t |
SELECT ai FROM s WHERE ai = BINARY 'É';
#> ai: varchar
#> | É |
SELECT COUNT(DISTINCT x), COUNT(DISTINCT x COLLATE utf8mb4_bin) AS bin
FROM (SELECT 'a' AS x UNION ALL SELECT 'A' UNION ALL SELECT 'á' UNION ALL SELECT 'a ') d;
#> COUNT(DISTINCT x): bigint, bin: bigint
#> | 2 | 3 |
SELECT COUNT(*) FROM s WHERE ai = pad;
#> error 1267

CREATE TABLE k (name VARCHAR(9) PRIMARY KEY, v INT, KEY (v));
INSERT INTO k VALUES ('a', 1), ('b', 2);
#> affected 2
UPDATE k SET name = 'A' WHERE name = 'a';
#> affected 1
UPDATE k SET name = 'B' WHERE name = 'a';
#> error 1062
REPLACE INTO k VALUES ('B', 2);
#> affected 2
SELECT name FROM k WHERE v > 0;
#> name: varchar
#> | A |
#> | B |
CREATE TABLE l (s VARCHAR(5) CHARSET latin1 PRIMARY KEY);
INSERT IGNORE INTO l VALUES ('a'), ('Á'), ('å'), ('z'), ('ü'), ('y');
#> affected 4
SELECT s, HEX(s) FROM l ORDER BY s;
#> s: varchar, HEX(s): varchar
#> | a | 61 |
#> | ü | FC |
#> | z | 7A |
#> | å | E5 |
SELECT s FROM l WHERE s = 'Å';
#> s: varchar
#> | å |

CREATE TABLE numbers (d DECIMAL(5, 2) UNIQUE, f DOUBLE UNIQUE, t DATETIME UNIQUE);
INSERT INTO numbers VALUES (1, 0e0, '2020-01-01');
#> affected 1
INSERT INTO numbers (d) VALUES (1.001);
#> error 1062
INSERT INTO numbers (f) VALUES (-0e0);
#> error 1062
INSERT INTO numbers (t) VALUES ('2019-12-31 23:59:59.6');
#> error 1062
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1062 | Duplicate entry '2020-01-01 00:00:00' for key 'numbers.t' |
