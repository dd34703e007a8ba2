-- What IGNORE and a lax SQL mode let pass, and what they do not.

CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL, m INT);
CREATE TABLE many (k INT, v INT);
INSERT INTO t VALUES (1, 1, 1), (2, 2, 2);
#> affected 2
INSERT INTO many VALUES (1, 10), (2, 20), (2, 21);
#> affected 3
UPDATE t SET m = (SELECT v FROM many WHERE k = id);
#> error 1242
UPDATE IGNORE t SET m = (SELECT v FROM many WHERE k = id);
#> affected 2
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1242 | Subquery returns more than 1 row |
INSERT IGNORE INTO t VALUES (3, 3, (SELECT v FROM many));
#> affected 1
DELETE IGNORE FROM t WHERE m = (SELECT v FROM many WHERE k = id);
#> affected 1
SELECT * FROM t ORDER BY id;
#> id: int, n: int, m: int
#> | 2 | 2 | NULL |
#> | 3 | 3 | NULL |

SET sql_mode = '';
INSERT INTO t VALUES (2, 5, 5) ON DUPLICATE KEY UPDATE n = NULL;
#> error 1048
INSERT INTO t SELECT 2, 5, 5 ON DUPLICATE KEY UPDATE n = NULL;
#> error 1048
INSERT INTO t VALUES (2, 5, 5), (4, 4, 4) ON DUPLICATE KEY UPDATE n = NULL;
#> affected 3
INSERT IGNORE INTO t VALUES (3, 5, 5) ON DUPLICATE KEY UPDATE n = NULL;
#> affected 2
SELECT * FROM t ORDER BY id;
#> id: int, n: int, m: int
#> | 2 | 0 | NULL |
#> | 3 | 0 | NULL |
#> | 4 | 4 | 4 |

CREATE TABLE packed (a INT) ROW_FORMAT = FIXED;
#> error 1031
