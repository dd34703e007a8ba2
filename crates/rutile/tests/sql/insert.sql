-- INSERT, REPLACE, IGNORE and ON DUPLICATE KEY UPDATE.

CREATE TABLE t (id INT PRIMARY KEY, u INT UNIQUE, v VARCHAR(10) NOT NULL DEFAULT 'd', n INT);
INSERT INTO t VALUES (1, 10, 'a', NULL), (2, 20, DEFAULT, 5);
#> affected 2
INSERT INTO t SET id = 3, n = 7;
#> affected 1
INSERT INTO t (n, id) VALUES (1 + 1, (SELECT 4));
#> affected 1
INSERT INTO t (id, u, n) VALUES (5, 50, 51);
#> affected 1
INSERT INTO t (id, v) VALUES (6, CONCAT(DEFAULT(v), 'x'));
#> affected 1
INSERT INTO t VALUES ();
#> error 1364
INSERT INTO t VALUES (7);
#> error 1136
INSERT INTO t (id, id) VALUES (7, 7);
#> error 1110
INSERT INTO t (id) VALUES (7), (8, 8);
#> error 1136
INSERT INTO t (id, v) VALUES (7, NULL);
#> error 1048
SELECT * FROM t;
#> id: int, u: int, v: varchar, n: int
#> | 1 | 10 | a | NULL |
#> | 2 | 20 | d | 5 |
#> | 3 | NULL | d | 7 |
#> | 4 | NULL | d | 2 |
#> | 5 | 50 | d | 51 |
#> | 6 | NULL | dx | NULL |

-- A duplicate undoes the whole statement, unless it is ignored.
INSERT INTO t (id) VALUES (7), (1), (8);
#> error 1062
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1062 | Duplicate entry '1' for key 't.PRIMARY' |
INSERT INTO t (id, u) VALUES (7, 70), (8, 70);
#> error 1062
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1062 | Duplicate entry '70' for key 't.u' |
INSERT IGNORE INTO t (id, u) VALUES (7, 70), (1, 11), (8, 70), (9, 90);
#> affected 2
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1062 | Duplicate entry '1' for key 't.PRIMARY' |
#> | Warning | 1062 | Duplicate entry '70' for key 't.u' |
INSERT IGNORE INTO t (id, v, n) VALUES (10, NULL, 'x'), (11, 'far too long to fit', 1e20);
#> affected 2
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1048 | Column 'v' cannot be null |
#> | Warning | 1366 | Incorrect integer value: 'x' for column 'n' at row 1 |
#> | Warning | 1265 | Data truncated for column 'v' at row 2 |
#> | Warning | 1264 | Out of range value for column 'n' at row 2 |
SELECT * FROM t;
#> id: int, u: int, v: varchar, n: int
#> | 1 | 10 | a | NULL |
#> | 10 | NULL |  | 0 |
#> | 11 | NULL | far too lo | 2147483647 |
#> | 2 | 20 | d | 5 |
#> | 3 | NULL | d | 7 |
#> | 4 | NULL | d | 2 |
#> | 5 | 50 | d | 51 |
#> | 6 | NULL | dx | NULL |
#> | 7 | 70 | d | NULL |
#> | 9 | 90 | d | NULL |

-- REPLACE removes every row in its way.
REPLACE INTO t VALUES (12, 120, 'new', 0);
#> affected 1
REPLACE INTO t VALUES (12, 120, 'new', 0);
#> affected 2
REPLACE INTO t VALUES (12, 121, 'new', 1);
#> affected 2
REPLACE INTO t VALUES (1, 20, 'both', 0);
#> affected 3
REPLACE INTO t (id, u) VALUES (13, 1), (14, 1), (13, 2);
#> affected 4
REPLACE INTO t SELECT id, u, 'sel', n FROM t WHERE id < 4;
#> affected 4
REPLACE INTO t SET id = 4;
#> affected 2
SELECT * FROM t;
#> id: int, u: int, v: varchar, n: int
#> | 1 | 20 | sel | 0 |
#> | 10 | NULL |  | 0 |
#> | 11 | NULL | far too lo | 2147483647 |
#> | 12 | 121 | new | 1 |
#> | 13 | 2 | d | NULL |
#> | 14 | 1 | d | NULL |
#> | 3 | NULL | sel | 7 |
#> | 4 | NULL | d | NULL |
#> | 5 | 50 | d | 51 |
#> | 6 | NULL | dx | NULL |
#> | 7 | 70 | d | NULL |
#> | 9 | 90 | d | NULL |
SELECT id, u FROM t WHERE u > 0 ORDER BY u;
#> id: int, u: int
#> | 14 | 1 |
#> | 13 | 2 |
#> | 1 | 20 |
#> | 5 | 50 |
#> | 7 | 70 |
#> | 9 | 90 |
#> | 12 | 121 |
CREATE TABLE p (id INT PRIMARY KEY, v INT);
REPLACE INTO p VALUES (1, 1);
#> affected 1
REPLACE INTO p VALUES (1, 1);
#> affected 1
REPLACE INTO p VALUES (1, 2), (1, 2), (1, 3);
#> affected 5

-- ON DUPLICATE KEY UPDATE counts 1 for a new row, 2 for a changed one and 0 otherwise.
CREATE TABLE c (k VARCHAR(5) PRIMARY KEY, u INT UNIQUE, n INT NOT NULL, m INT DEFAULT 9);
INSERT INTO c VALUES ('a', 1, 1, 0) ON DUPLICATE KEY UPDATE n = n + 1;
#> affected 1
INSERT INTO c VALUES ('A', 2, 1, 0) ON DUPLICATE KEY UPDATE n = n + 1, m = n;
#> affected 2
INSERT INTO c VALUES ('a', 1, 1, 0) ON DUPLICATE KEY UPDATE n = n;
INSERT INTO c VALUES ('b', 2, 5, 0), ('b', 3, 6, 0), ('z', 1, 7, 0) ON DUPLICATE KEY UPDATE n = n + VALUES(n);
#> affected 5
INSERT INTO c VALUES ('b', 9, 100, 0) AS new ON DUPLICATE KEY UPDATE n = c.n + new.n, m = DEFAULT;
#> affected 2
INSERT INTO c (k, n) VALUES ('a', 3) AS new (x, y) ON DUPLICATE KEY UPDATE n = y, k = UPPER(x);
#> affected 2
SELECT * FROM c;
#> k: varchar, u: int, n: int, m: int
#> | A | 1 | 3 | 2 |
#> | b | 2 | 111 | 9 |
INSERT INTO c VALUES ('a', 5, 0, 0) ON DUPLICATE KEY UPDATE u = 2;
#> error 1062
INSERT IGNORE INTO c VALUES ('a', 5, 0, 0) ON DUPLICATE KEY UPDATE u = 2;
INSERT INTO c VALUES ('a', 5, 0, 0) ON DUPLICATE KEY UPDATE n = NULL;
#> error 1048
INSERT INTO c VALUES ('a', 2, 0, 0) ON DUPLICATE KEY UPDATE m = -1;
#> affected 2
INSERT INTO c (k, n) SELECT 'b', v FROM p ON DUPLICATE KEY UPDATE m = VALUES(n);
#> affected 2
INSERT INTO c (k, n) SELECT 'a', v FROM p ON DUPLICATE KEY UPDATE n = p.v * 100;
#> affected 2
INSERT INTO c (k, n) VALUES ('b', 0) ON DUPLICATE KEY UPDATE n = (SELECT MAX(v) FROM p);
#> affected 2
SELECT * FROM c;
#> k: varchar, u: int, n: int, m: int
#> | A | 1 | 300 | -1 |
#> | b | 2 | 3 | 3 |

-- A statement does not read its own rows.
INSERT INTO p SELECT id + 1, v FROM p;
#> affected 1
INSERT INTO p SELECT id + 2, (SELECT COUNT(*) FROM p) FROM p;
#> affected 2
INSERT INTO p SELECT a.id * 10 + b.id, 0 FROM p a, p b WHERE a.id < b.id ORDER BY 1 LIMIT 3;
#> affected 3
INSERT INTO p SELECT 100, 1 UNION SELECT 101, 1;
#> affected 2
INSERT INTO p SELECT * FROM p WHERE FALSE;
INSERT INTO p VALUES ((SELECT MAX(id) + 1 FROM p), 0);
#> error 1093
SELECT * FROM p;
#> id: int, v: int
#> | 1 | 3 |
#> | 100 | 1 |
#> | 101 | 1 |
#> | 12 | 0 |
#> | 13 | 0 |
#> | 14 | 0 |
#> | 2 | 3 |
#> | 3 | 2 |
#> | 4 | 2 |

-- Without a primary key, equal rows stay apart.
CREATE TABLE bag (a INT, b INT, KEY (a));
INSERT INTO bag VALUES (1, 1), (1, 1), (), (NULL, NULL);
#> error 1136
INSERT INTO bag VALUES (1, 1), (1, 1), (NULL, NULL);
#> affected 3
INSERT INTO bag VALUES (), ();
#> affected 2
REPLACE INTO bag VALUES (1, 1);
#> affected 1
DELETE FROM bag WHERE a = 1 LIMIT 1;
#> affected 1
UPDATE bag SET b = 2 WHERE a = 1 LIMIT 1;
#> affected 1
SELECT * FROM bag;
#> a: int, b: int
#> | 1 | 1 |
#> | 1 | 2 |
#> | NULL | NULL |
#> | NULL | NULL |
#> | NULL | NULL |

-- Defaults, generated columns and checks.
CREATE TABLE g (
  a INT PRIMARY KEY, b INT DEFAULT (a * 2), s INT AS (a + b) STORED, w INT AS (s * 10),
  UNIQUE (w), CHECK (b < 100)
);
INSERT INTO g (a) VALUES (1), (2);
#> affected 2
INSERT INTO g VALUES (3, 1, DEFAULT, DEFAULT);
#> affected 1
INSERT INTO g VALUES (4, 1, 5, DEFAULT);
#> error 3105
INSERT INTO g (a, b) VALUES (5, -2);
#> error 1062
INSERT INTO g (a) VALUES (50);
#> error 3819
INSERT IGNORE INTO g (a) VALUES (50), (49);
#> affected 1
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 3819 | Check constraint 'g_chk_1' is violated. |
INSERT INTO g (a, b) VALUES (6, NULL);
#> affected 1
INSERT INTO g (a, b) VALUES (1, 20) ON DUPLICATE KEY UPDATE b = VALUES(s);
#> affected 2
UPDATE g SET b = DEFAULT, a = 7 WHERE a = 3;
#> affected 1
UPDATE g SET b = b + 10;
#> error 3819
UPDATE IGNORE g SET b = b + 10;
#> affected 3
SELECT * FROM g;
#> a: int, b: int, s: int, w: int
#> | 1 | 31 | 32 | 320 |
#> | 2 | 14 | 16 | 160 |
#> | 49 | 98 | 147 | 1470 |
#> | 6 | NULL | NULL | NULL |
#> | 7 | 16 | 23 | 230 |
