-- UPDATE and DELETE, of one table and of several.

CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT NOT NULL DEFAULT 3, s VARCHAR(5), KEY (a));
INSERT INTO t VALUES (1, 10, 0, 'a'), (2, 20, 0, 'b'), (3, 30, 0, 'c'), (4, NULL, 0, NULL);
#> affected 4
UPDATE t SET a = a;
UPDATE t SET a = a + 1, b = a WHERE a IS NOT NULL;
#> affected 3
UPDATE t SET a = 1, a = a + 1 WHERE id = 4;
#> affected 1
UPDATE t SET s = 'A' WHERE s = 'a';
#> affected 1
UPDATE t SET b = DEFAULT WHERE id = 4;
#> affected 1
UPDATE t SET b = NULL WHERE id = 4;
#> error 1048
UPDATE t SET b = NULL WHERE id = 99;
UPDATE IGNORE t SET b = NULL WHERE id = 4;
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1048 | Column 'b' cannot be null |
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 1 | 11 | 11 | A |
#> | 2 | 21 | 21 | b |
#> | 3 | 31 | 31 | c |
#> | 4 | 2 | 0 | NULL |

-- A row that moves ahead in the scanned index is not met again.
UPDATE t SET a = a + 100 WHERE a > 5;
#> affected 3
UPDATE t SET id = id + 1;
#> error 1062
UPDATE t SET id = id + 1 ORDER BY id DESC;
#> affected 4
UPDATE t SET id = id - 1;
#> affected 4
UPDATE IGNORE t SET id = id + 1;
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1062 | Duplicate entry '2' for key 't.PRIMARY' |
#> | Warning | 1062 | Duplicate entry '3' for key 't.PRIMARY' |
#> | Warning | 1062 | Duplicate entry '4' for key 't.PRIMARY' |
UPDATE t SET b = -1 ORDER BY a DESC LIMIT 2;
#> affected 2
UPDATE t SET b = -2 LIMIT 0;
UPDATE t SET b = -1 ORDER BY a DESC LIMIT 3;
#> affected 1
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 1 | 111 | -1 | A |
#> | 2 | 121 | -1 | b |
#> | 3 | 131 | -1 | c |
#> | 5 | 2 | 0 | NULL |
SELECT a, id FROM t WHERE a > 0 ORDER BY a;
#> a: int, id: int
#> | 2 | 5 |
#> | 111 | 1 |
#> | 121 | 2 |
#> | 131 | 3 |
UPDATE t SET b = (SELECT MAX(b) FROM t);
#> error 1093
UPDATE t SET b = (SELECT m FROM (SELECT MAX(a) AS m FROM t) d) - a;
#> affected 4
UPDATE t SET b = 1 / 0;
#> error 1365
UPDATE t SET b = 0 WHERE s = 0;
#> error 1292
DELETE FROM t WHERE s = 0;
#> error 1292
SET @n = 0;
UPDATE t SET b = (@n := @n + 1) ORDER BY a DESC;
#> affected 4
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 1 | 111 | 3 | A |
#> | 2 | 121 | 2 | b |
#> | 3 | 131 | 1 | c |
#> | 5 | 2 | 4 | NULL |

CREATE TABLE u (id INT PRIMARY KEY, t_id INT, x INT);
INSERT INTO u VALUES (1, 1, 5), (2, 1, 5), (3, 2, 7), (4, 9, 8);
#> affected 4
UPDATE t SET a = (SELECT SUM(x) FROM u WHERE t_id = t.id);
#> affected 4
UPDATE t SET b = 0 WHERE NOT EXISTS (SELECT 1 FROM u WHERE t_id = t.id);
#> affected 2
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 1 | 10 | 3 | A |
#> | 2 | 7 | 2 | b |
#> | 3 | NULL | 0 | c |
#> | 5 | NULL | 0 | NULL |

-- Each row changes once, however often the join gives it.
UPDATE t JOIN u ON u.t_id = t.id SET t.b = t.b + u.x;
#> affected 2
UPDATE t JOIN u ON u.t_id = t.id SET t.s = 'j', u.x = u.x + 1;
#> affected 5
UPDATE t LEFT JOIN u ON u.t_id = t.id SET t.a = IFNULL(u.x, -1), u.t_id = t.id;
#> affected 4
UPDATE t, (SELECT t_id, COUNT(*) AS n FROM u GROUP BY t_id) c SET b = n WHERE id = t_id;
#> affected 2
UPDATE t, u SET t.a = 0 ORDER BY t.id;
#> error 1221
UPDATE t, (SELECT 1 AS n) c SET n = 2;
#> error 1288
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 1 | 6 | 2 | j |
#> | 2 | 8 | 1 | j |
#> | 3 | -1 | 0 | c |
#> | 5 | -1 | 0 | NULL |
SELECT * FROM u;
#> id: int, t_id: int, x: int
#> | 1 | 1 | 6 |
#> | 2 | 1 | 6 |
#> | 3 | 2 | 8 |
#> | 4 | 9 | 8 |
UPDATE t x JOIN t y ON x.id + 1 = y.id SET x.b = y.id * 100;
#> affected 2
UPDATE t x JOIN t y ON x.id = y.id SET x.a = 41, y.b = 42 WHERE x.id = 1;
#> affected 2
WITH big AS (SELECT t_id FROM u WHERE x > 7) UPDATE t SET s = 'big' WHERE id IN (SELECT * FROM big);
#> affected 1
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 1 | 41 | 42 | j |
#> | 2 | 8 | 300 | big |
#> | 3 | -1 | 0 | c |
#> | 5 | -1 | 0 | NULL |

DELETE FROM t WHERE id = 99;
DELETE FROM t WHERE id IN (SELECT id FROM t);
#> error 1093
DELETE FROM t ORDER BY id DESC LIMIT 1;
#> affected 1
DELETE u FROM u LEFT JOIN t ON t.id = u.t_id WHERE t.id IS NULL;
#> affected 1
DELETE t, u FROM t JOIN u ON t.id = u.t_id WHERE t.id = 1;
#> affected 3
SELECT * FROM t;
#> id: int, a: int, b: int, s: varchar
#> | 2 | 8 | 300 | big |
#> | 3 | -1 | 0 | c |
SELECT * FROM u;
#> id: int, t_id: int, x: int
#> | 3 | 2 | 8 |
DELETE FROM x, y USING t x LEFT JOIN u y ON x.id = y.t_id;
#> affected 3
SELECT COUNT(*), (SELECT COUNT(*) FROM u) AS u FROM t;
#> COUNT(*): bigint, u: bigint
#> | 0 | 0 |
INSERT INTO u VALUES (1, 1, 1), (2, 1, 1), (3, 1, 1), (4, 2, 2);
#> affected 4
UPDATE u b JOIN u a ON a.t_id = b.t_id AND a.id < b.id SET b.id = b.id + 10;
#> affected 2
DELETE b FROM u a JOIN u b ON a.t_id = b.t_id AND a.id < b.id;
#> affected 2
SELECT * FROM u;
#> id: int, t_id: int, x: int
#> | 1 | 1 | 1 |
#> | 4 | 2 | 2 |
DELETE FROM u;
#> affected 2
SELECT ROW_COUNT();
#> ROW_COUNT(): bigint
#> | 2 |

-- ON UPDATE fires only if the row changes and the column is not assigned.
CREATE TABLE stamp (id INT PRIMARY KEY, v INT, at DATETIME DEFAULT '2000-01-01' ON UPDATE NOW());
INSERT INTO stamp (id, v) VALUES (1, 0), (2, 0), (3, 0), (4, 0);
#> affected 4
UPDATE stamp SET v = id - 1 WHERE id < 3;
#> affected 1
UPDATE stamp SET v = 1, at = at WHERE id = 3;
#> affected 1
INSERT INTO stamp (id) VALUES (4) ON DUPLICATE KEY UPDATE v = 1;
#> affected 2
SELECT id, at > '2001-01-01' AS touched FROM stamp;
#> id: int, touched: bigint
#> | 1 | 0 |
#> | 2 | 1 |
#> | 3 | 0 |
#> | 4 | 1 |
