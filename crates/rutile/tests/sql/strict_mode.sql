-- Bad data is an error in strict mode, and otherwise the nearest value and a warning.

CREATE TABLE t (
  i TINYINT, u INT UNSIGNED, d DECIMAL(4, 1), f FLOAT, v VARCHAR(2), l CHAR(2) CHARSET latin1,
  dt DATE, ts TIMESTAMP NULL, tm TIME, y YEAR, e ENUM('a'), s SET('a'), b BIT(2)
);
INSERT INTO t (i) VALUES (1), (128);
#> error 1264
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1264 | Out of range value for column 'i' at row 2 |
INSERT INTO t (i) VALUES ('x');
#> error 1366
INSERT INTO t (i) VALUES ('1x');
#> error 1265
INSERT INTO t (i) VALUES ('');
#> error 1366
INSERT INTO t (i) VALUES (1 / 0);
#> error 1365
INSERT INTO t (i) VALUES ('1x' + 1);
#> error 1292
INSERT INTO t (i) SELECT CAST('x' AS SIGNED);
#> error 1292
INSERT INTO t (u) VALUES (-1);
#> error 1264
INSERT INTO t (d) VALUES (999.95);
#> error 1264
INSERT INTO t (d) VALUES ('x');
#> error 1366
INSERT INTO t (f) VALUES (1e39);
#> error 1264
INSERT INTO t (v) VALUES ('abc');
#> error 1406
INSERT INTO t (v) VALUES (x'ff');
#> error 1366
INSERT INTO t (l) VALUES ('🦀');
#> error 1366
INSERT INTO t (dt) VALUES ('2023-02-29');
#> error 1292
INSERT INTO t (dt) VALUES ('0000-00-00');
#> error 1292
INSERT INTO t (dt) VALUES ('2023-00-01');
#> error 1292
INSERT INTO t (ts) VALUES ('1969-01-01');
#> error 1292
INSERT INTO t (tm) VALUES ('839:00:00');
#> error 1292
INSERT INTO t (y) VALUES (1900);
#> error 1264
INSERT INTO t (e) VALUES ('b');
#> error 1265
INSERT INTO t (s) VALUES ('a,b');
#> error 1265
INSERT INTO t (b) VALUES (4);
#> error 1406
INSERT INTO t (i, d) VALUES (' 1 ', 1.25);
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Note | 1265 | Data truncated for column 'd' at row 1 |
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 1 |

SET sql_mode = '';
INSERT INTO t VALUES (128, -1, 999.95, 1e39, 'abc', '🦀', '2023-02-29', '1969-01-01', '839:00:00', 1900, 'b', 'a,b', 4);
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1264 | Out of range value for column 'i' at row 1 |
#> | Warning | 1264 | Out of range value for column 'u' at row 1 |
#> | Warning | 1264 | Out of range value for column 'd' at row 1 |
#> | Warning | 1264 | Out of range value for column 'f' at row 1 |
#> | Warning | 1265 | Data truncated for column 'v' at row 1 |
#> | Warning | 1366 | Incorrect string value: '\\xF0\\x9F\\xA6\\x80' for column 'l' at row 1 |
#> | Warning | 1264 | Out of range value for column 'dt' at row 1 |
#> | Warning | 1264 | Out of range value for column 'ts' at row 1 |
#> | Warning | 1264 | Out of range value for column 'tm' at row 1 |
#> | Warning | 1264 | Out of range value for column 'y' at row 1 |
#> | Warning | 1265 | Data truncated for column 'e' at row 1 |
#> | Warning | 1265 | Data truncated for column 's' at row 1 |
#> | Warning | 1264 | Out of range value for column 'b' at row 1 |
INSERT INTO t VALUES ('x', '1x', 'x', '1x', 123, 'é', '0000-00-00', 0, 'x', 'x', 2, 2, 1 / 0);
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1366 | Incorrect integer value: 'x' for column 'i' at row 1 |
#> | Warning | 1265 | Data truncated for column 'u' at row 1 |
#> | Warning | 1366 | Incorrect decimal value: 'x' for column 'd' at row 1 |
#> | Warning | 1265 | Data truncated for column 'f' at row 1 |
#> | Warning | 1265 | Data truncated for column 'v' at row 1 |
#> | Warning | 1265 | Data truncated for column 'tm' at row 1 |
#> | Warning | 1366 | Incorrect integer value: 'x' for column 'y' at row 1 |
#> | Warning | 1265 | Data truncated for column 'e' at row 1 |
#> | Warning | 1265 | Data truncated for column 's' at row 1 |
SELECT * FROM t;
#> i: tinyint, u: int, d: decimal, f: float, v: varchar, l: char, dt: date, ts: timestamp, tm: time, y: year, e: char, s: char, b: bit
#> | 0 | 1 | 0.0 | 1 | 12 | é | 0000-00-00 | 0000-00-00 00:00:00 | 00:00:00 | 0000 |  |  | NULL |
#> | 1 | NULL | 1.3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL |
#> | 127 | 0 | 999.9 | 3.40282e38 | ab | ? | 0000-00-00 | 0000-00-00 00:00:00 | 838:59:59 | 0000 |  | a | \u{3} |
UPDATE t SET i = i * 1000 WHERE i > 0 ORDER BY i;
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1264 | Out of range value for column 'i' at row 1 |
#> | Warning | 1264 | Out of range value for column 'i' at row 2 |

CREATE TABLE n (i INT NOT NULL, v VARCHAR(2) NOT NULL, d DATE NOT NULL, e ENUM('p', 'q') NOT NULL);
INSERT INTO n () VALUES ();
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1364 | Field 'i' doesn't have a default value |
#> | Warning | 1364 | Field 'v' doesn't have a default value |
#> | Warning | 1364 | Field 'd' doesn't have a default value |
INSERT INTO n (i) VALUES (1), (2);
#> affected 2
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1364 | Field 'v' doesn't have a default value |
#> | Warning | 1364 | Field 'd' doesn't have a default value |
INSERT INTO n VALUES (NULL, '', 0, 1);
#> error 1048
INSERT INTO n VALUES (NULL, NULL, NULL, NULL), (3, '', 0, 2);
#> affected 2
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1048 | Column 'i' cannot be null |
#> | Warning | 1048 | Column 'v' cannot be null |
#> | Warning | 1048 | Column 'd' cannot be null |
#> | Warning | 1048 | Column 'e' cannot be null |
INSERT INTO n SELECT NULL, 'x', 0, 1;
#> affected 1
UPDATE n SET v = NULL WHERE v = 'x';
#> affected 1
SELECT * FROM n;
#> i: int, v: varchar, d: date, e: char
#> | 0 |  | 0000-00-00 |  |
#> | 0 |  | 0000-00-00 | p |
#> | 0 |  | 0000-00-00 | p |
#> | 1 |  | 0000-00-00 | p |
#> | 2 |  | 0000-00-00 | p |
#> | 3 |  | 0000-00-00 | q |
SET sql_mode = 'STRICT_ALL_TABLES';
INSERT INTO n (i) VALUES (1);
#> error 1364
INSERT INTO n (i) SELECT 1 FROM DUAL WHERE FALSE;
INSERT INTO n VALUES (1, DEFAULT, 0, 1);
#> error 1364
INSERT INTO n VALUES (4, '', '2023-00-00', 1);
#> affected 1
INSERT INTO t (i) VALUES (1 / 0);
#> affected 1
SET sql_mode = 'ALLOW_INVALID_DATES';
INSERT INTO n VALUES (5, '', '2023-02-31', 1);
#> affected 1
SELECT d FROM n WHERE i > 3;
#> d: date
#> | 2023-00-00 |
#> | 2023-02-31 |
