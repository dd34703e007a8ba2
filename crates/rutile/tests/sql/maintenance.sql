-- CHECK TABLE and OPTIMIZE TABLE.
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, a INT, s VARCHAR(9), UNIQUE KEY (a DESC), KEY (s(2)));
CREATE TABLE keyless (a INT, KEY (a));
CREATE VIEW v AS SELECT a FROM t;
INSERT INTO t (a, s) VALUES (1, 'abc'), (NULL, 'ABD'), (3, NULL);
#> affected 3, insert id 1
INSERT INTO keyless VALUES (1), (1), (NULL);
#> affected 3
DELETE FROM t WHERE id = 3;
#> affected 1
ALTER TABLE t ADD b INT DEFAULT 7;
ALTER TABLE t ADD KEY (b);
CHECK TABLE t, keyless, v, absent;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.absent | check | Error | Table 'test.absent' doesn't exist |
#> | test.absent | check | status | Operation failed |
#> | test.keyless | check | status | OK |
#> | test.t | check | status | OK |
#> | test.v | check | status | OK |
OPTIMIZE TABLE t, keyless, v, absent;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.absent | optimize | Error | Table 'test.absent' doesn't exist |
#> | test.absent | optimize | status | Operation failed |
#> | test.keyless | optimize | note | Table does not support optimize, doing recreate + analyze instead |
#> | test.keyless | optimize | status | OK |
#> | test.t | optimize | note | Table does not support optimize, doing recreate + analyze instead |
#> | test.t | optimize | status | OK |
#> | test.v | optimize | Error | 'test.v' is not BASE TABLE |
#> | test.v | optimize | status | Operation failed |
INSERT INTO t (a) VALUES (4);
#> affected 1, insert id 4
SELECT * FROM t ORDER BY id;
#> id: int, a: int, s: varchar, b: int
#> | 1 | 1 | abc | 7 |
#> | 2 | NULL | ABD | 7 |
#> | 4 | 4 | NULL | 7 |
SELECT * FROM keyless ORDER BY a;
#> a: int
#> | NULL |
#> | 1 |
#> | 1 |
LOCK TABLES t WRITE;
OPTIMIZE TABLE t;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.t | optimize | note | Table does not support optimize, doing recreate + analyze instead |
#> | test.t | optimize | status | OK |
CHECK TABLE t EXTENDED;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.t | check | status | OK |
UNLOCK TABLES;
