-- Which ids a statement takes, and which it reports.
-- A restart may hand out again the ids that no committed row had.
-- @no restarts

CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, u INT UNIQUE);
INSERT INTO t (u) VALUES (1);
#> affected 1, insert id 1
INSERT INTO t VALUES (NULL, 2), (0, 3), (DEFAULT, 4);
#> affected 3, insert id 2
SELECT LAST_INSERT_ID();
#> LAST_INSERT_ID(): bigint
#> | 2 |
INSERT INTO t VALUES (10, 5);
#> affected 1, insert id 10
SELECT LAST_INSERT_ID();
#> LAST_INSERT_ID(): bigint
#> | 2 |
INSERT INTO t VALUES (-5, 6);
#> affected 1, insert id 18446744073709551611
INSERT INTO t VALUES (7, 7), (NULL, 8), (20, 9), (NULL, 10);
#> affected 4, insert id 11
INSERT INTO t (u) VALUES (11);
#> affected 1, insert id 23
INSERT INTO t (u) VALUES (11);
#> error 1062
INSERT INTO t (u) VALUES (12);
#> affected 1, insert id 25
INSERT IGNORE INTO t (u) VALUES (12);
INSERT IGNORE INTO t (u) VALUES (12), (13), (12), (14);
#> affected 2, insert id 27
BEGIN;
INSERT INTO t (u) VALUES (15);
#> affected 1, insert id 31
ROLLBACK;
SELECT LAST_INSERT_ID();
#> LAST_INSERT_ID(): bigint
#> | 31 |
INSERT INTO t (u) SELECT u + 100 FROM t WHERE u < 5 ORDER BY u;
#> affected 4, insert id 32
INSERT INTO t (u) VALUES (16);
#> affected 1, insert id 39
INSERT INTO t (u) VALUES (16) ON DUPLICATE KEY UPDATE u = 17;
#> affected 2, insert id 39
INSERT INTO t (u) VALUES (17) ON DUPLICATE KEY UPDATE u = 17;
INSERT INTO t (u) VALUES (1) ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id);
#> affected 0, insert id 1
SELECT LAST_INSERT_ID();
#> LAST_INSERT_ID(): bigint
#> | 1 |
REPLACE INTO t (u) VALUES (17);
#> affected 2, insert id 43
UPDATE t SET id = 100 WHERE u = 17;
#> affected 1
INSERT INTO t (u) VALUES (LAST_INSERT_ID() + 1000), (LAST_INSERT_ID() + 2000);
#> affected 2, insert id 101
UPDATE t SET u = LAST_INSERT_ID(u + 500) WHERE id = 1;
#> affected 1, insert id 501
SELECT LAST_INSERT_ID(77);
#> LAST_INSERT_ID(77): bigint
#> | 77 |
SELECT * FROM t;
#> id: int, u: int
#> | -5 | 6 |
#> | 1 | 501 |
#> | 10 | 5 |
#> | 100 | 17 |
#> | 101 | 1043 |
#> | 102 | 2043 |
#> | 11 | 8 |
#> | 2 | 2 |
#> | 20 | 9 |
#> | 21 | 10 |
#> | 23 | 11 |
#> | 25 | 12 |
#> | 27 | 13 |
#> | 28 | 14 |
#> | 3 | 3 |
#> | 32 | 101 |
#> | 33 | 102 |
#> | 34 | 103 |
#> | 35 | 104 |
#> | 4 | 4 |
#> | 7 | 7 |
DELETE FROM t;
#> affected 21
INSERT INTO t () VALUES ();
#> affected 1, insert id 103
TRUNCATE t;
INSERT INTO t () VALUES ();
#> affected 1, insert id 1
INSERT INTO t VALUES ('0', 1), (0.4, 2);
#> affected 2, insert id 2
SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
INSERT INTO t VALUES (0, 3);
#> affected 1
SET sql_mode = DEFAULT;
SET auto_increment_increment = 10, auto_increment_offset = 3;
INSERT INTO t () VALUES (), ();
#> affected 2, insert id 13
INSERT INTO t (id) VALUES (47), (NULL);
#> affected 2, insert id 53
SET auto_increment_increment = 1, auto_increment_offset = 1;
SELECT * FROM t;
#> id: int, u: int
#> | 0 | 3 |
#> | 1 | NULL |
#> | 13 | NULL |
#> | 2 | 1 |
#> | 23 | NULL |
#> | 3 | 2 |
#> | 47 | NULL |
#> | 53 | NULL |

-- With no generated id, the last row's is reported, even if it was not written.
INSERT IGNORE INTO t VALUES (60, 60), (61, 60);
#> affected 1, insert id 61
INSERT INTO t VALUES (62, 62), (63, 60) ON DUPLICATE KEY UPDATE u = u;
#> affected 1, insert id 60

CREATE TABLE small (id TINYINT AUTO_INCREMENT PRIMARY KEY) AUTO_INCREMENT = 126;
INSERT INTO small VALUES (), ();
#> affected 2, insert id 126
INSERT INTO small VALUES ();
#> error 1062
CREATE TABLE large (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY);
INSERT INTO large VALUES (18446744073709551613);
#> affected 1, insert id 18446744073709551613
INSERT INTO large VALUES ();
#> affected 1, insert id 18446744073709551614
INSERT INTO large VALUES ();
#> error 1467
SELECT * FROM large;
#> id: bigint
#> | 18446744073709551613 |
#> | 18446744073709551614 |
CREATE TABLE second (k INT PRIMARY KEY, id INT AUTO_INCREMENT, KEY (id));
INSERT INTO second VALUES (1, NULL), (2, 1), (3, NULL);
#> affected 3, insert id 1
UPDATE second SET id = NULL;
#> error 1048
SELECT * FROM second;
#> k: int, id: int
#> | 1 | 1 |
#> | 2 | 1 |
#> | 3 | 2 |
