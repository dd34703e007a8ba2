-- User and system variables.

SELECT @unset;
#> @unset: varchar
#> | NULL |
SET @i = 1, @d = 1.50, @f = 1e0, @s = 'é', @b = x'41', @n = NULL, @t = DATE '2020-01-02', @u = 18446744073709551615;
SELECT @i, @d, @f, @s, @b, @n, @u, @I;
#> @i: bigint, @d: decimal, @f: double, @s: longblob, @b: mediumblob, @n: mediumblob, @u: bigint, @I: bigint
#> | 1 | 1.50 | 1 | é | A | NULL | 18446744073709551615 | 1 |
SELECT @s = 'E', @t = '2020-01-02', COLLATION(@s);
#> @s = 'E': bigint, @t = '2020-01-02': bigint, COLLATION(@s): varchar
#> | 1 | 1 | utf8mb4_0900_ai_ci |
SET @i = @i + 1, @j = @i;
SELECT @i, @j;
#> @i: bigint, @j: bigint
#> | 2 | 1 |
SET @`odd name` := (SELECT 5);
SELECT @'odd name';
#> @'odd name': bigint
#> | 5 |
SET @i = 9, @j = (SELECT 1 UNION SELECT 2);
#> error 1242
SELECT @i;
#> @i: bigint
#> | 2 |
CREATE TABLE t (a INT PRIMARY KEY, b VARCHAR(5));
INSERT INTO t VALUES (1, 'x'), (2, 'y'), (3, 'z');
#> affected 3
SELECT a, b INTO @a, @b FROM t WHERE a = 2;
#> affected 1
SELECT a INTO @a FROM t WHERE a = 9;
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1329 | No data - zero rows fetched, selected, or processed |
SELECT a INTO @c FROM t;
#> error 1172
SELECT a, b INTO @a FROM t LIMIT 1;
#> error 1222
SELECT * FROM t WHERE a = @a;
#> a: int, b: varchar
#> | 2 | y |
SET @sum = 0;
SELECT a, @sum := @sum + a AS running FROM t ORDER BY a;
#> a: int, running: bigint
#> | 1 | 1 |
#> | 2 | 3 |
#> | 3 | 6 |
BEGIN;
SET @sum = -1;
ROLLBACK;
SELECT @sum;
#> @sum: bigint
#> | -1 |

SELECT @@autocommit, @@session.transaction_isolation, @@global.sql_mode, @@div_precision_increment;
#> @@autocommit: bigint, @@session.transaction_isolation: varchar, @@global.sql_mode: varchar, @@div_precision_increment: bigint
#> | 1 | REPEATABLE-READ | ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION | 4 |
SELECT @@no_such_variable;
#> error 1193
SET no_such_variable = 1;
#> error 1193
SET autocommit = 2;
#> error 1231
SET autocommit = 'maybe';
#> error 1231
SET autocommit = 0.5;
#> error 1232
SET autocommit = NULL;
#> error 1231
SET max_connections = 5;
#> error 1229
SELECT @@session.max_connections;
#> error 1238
SET sql_mode = 'ANSI_QUOTES,NONSENSE';
#> error 1231
SET time_zone = '+15:00';
#> error 1298
SET innodb_lock_wait_timeout = '5';
#> error 1232
SET NAMES nonsense;
#> error 1115
SET NAMES latin1 COLLATE utf8mb4_bin;
#> error 1253
SET div_precision_increment = 2, autocommit = 7;
#> error 1231
SELECT 1 / 3;
#> 1 / 3: decimal
#> | 0.3333 |
SET div_precision_increment = 99;
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect div_precision_increment value: '99' |
SET @@div_precision_increment = 2, SESSION foreign_key_checks = OFF, @@local.sql_notes = 'off';
SELECT 1 / 3, @@foreign_key_checks, @@sql_notes, @@global.div_precision_increment;
#> 1 / 3: decimal, @@foreign_key_checks: bigint, @@sql_notes: bigint, @@global.div_precision_increment: bigint
#> | 0.33 | 0 | 0 | 4 |
SHOW VARIABLES LIKE 'foreign\_key%';
#> Variable_name: varchar, Value: varchar
#> | foreign_key_checks | OFF |
SET div_precision_increment = DEFAULT, foreign_key_checks = TRUE, sql_notes = ON;
SET @old = @@sql_mode, sql_mode = 'ansi';
SELECT @@sql_mode, "b" || 'x' AS joined FROM t WHERE a = 1;
#> @@sql_mode: varchar, joined: varchar
#> | REAL_AS_FLOAT,PIPES_AS_CONCAT,ANSI_QUOTES,IGNORE_SPACE,ONLY_FULL_GROUP_BY,ANSI | xx |
SET sql_mode = TRADITIONAL;
SELECT @@sql_mode;
#> @@sql_mode: varchar
#> | STRICT_TRANS_TABLES,STRICT_ALL_TABLES,NO_ZERO_IN_DATE,NO_ZERO_DATE,ERROR_FOR_DIVISION_BY_ZERO,TRADITIONAL,NO_ENGINE_SUBSTITUTION |
SET sql_mode = @old;
SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY;
SELECT @@transaction_isolation, @@transaction_read_only;
#> @@transaction_isolation: varchar, @@transaction_read_only: bigint
#> | READ-COMMITTED | 1 |
SET transaction_isolation = 'SERIALIZABLE', transaction_read_only = 0;
SELECT @@transaction_isolation, @@transaction_read_only;
#> @@transaction_isolation: varchar, @@transaction_read_only: bigint
#> | SERIALIZABLE | 0 |
SET NAMES utf8mb4 COLLATE utf8mb4_bin;
SELECT 'a' = 'A', @@collation_connection;
#> 'a' = 'A': bigint, @@collation_connection: varchar
#> | 0 | utf8mb4_bin |
SET character_set_results = latin1;
SELECT 'é' AS e;
#> e: varchar
#> | \xe9 |
SET character_set_results = NULL;
SELECT @@character_set_results;
#> @@character_set_results: varchar
#> | NULL |
SET NAMES DEFAULT;

-- A global value reaches only later sessions.
SET GLOBAL group_concat_max_len = 4;
SELECT LENGTH(GROUP_CONCAT(b)) AS bytes FROM t;
#> bytes: bigint
#> | 5 |
SET group_concat_max_len = DEFAULT;
SELECT LENGTH(GROUP_CONCAT(b)) AS bytes FROM t;
#> bytes: bigint
#> | 4 |
SET GLOBAL group_concat_max_len = DEFAULT;
SELECT @@global.group_concat_max_len, @@group_concat_max_len;
#> @@global.group_concat_max_len: bigint, @@group_concat_max_len: bigint
#> | 1024 | 4 |
