-- `SET timestamp` stops the session's clock.

CREATE TABLE t (id INT PRIMARY KEY, at DATETIME(3) DEFAULT NOW(3) ON UPDATE NOW(3));
SET time_zone = '+00:00', timestamp = 86400.25;
INSERT INTO t (id) VALUES (1), (2);
#> affected 2
SELECT NOW(6) AS a, UNIX_TIMESTAMP() AS b, CAST(TIME '10:00:00' AS DATE) AS c, @@timestamp AS d;
#> a: datetime, b: bigint, c: date, d: double
#> | 1970-01-02 00:00:00.250000 | 86400 | 1970-01-02 | 86400.250000 |
SET timestamp = 1000000000;
UPDATE t SET id = 3 WHERE id = 2;
#> affected 1
SELECT * FROM t ORDER BY id;
#> id: int, at: datetime
#> | 1 | 1970-01-02 00:00:00.250 |
#> | 3 | 2001-09-09 01:46:40.000 |
SET timestamp = DEFAULT;
SELECT YEAR(NOW()) > 2001 AS a, @@timestamp > 1e9 AS b;
#> a: bigint, b: bigint
#> | 1 | 1 |
SET timestamp = 3000000000;
#> error 1231
SET timestamp = '1';
#> error 1232
SET GLOBAL timestamp = 1;
#> error 1228
SET autocommit = 0.5;
#> error 1232

-- A string is read as a time only beside a column. Beside a function, both are text.
CREATE TABLE shift (start TIME);
INSERT INTO shift VALUES ('10:00');
#> affected 1
SELECT start > '9:00:00' AS a, TIME(start) > '9:00:00' AS b, TIME(start) > '09:00:00' AS c,
  start IN ('10:00', '1:00') AS d, TIME(start) BETWEEN '9:00' AND '11:00' AS e FROM shift;
#> a: bigint, b: bigint, c: bigint, d: bigint, e: bigint
#> | 1 | 0 | 1 | 1 | 0 |
SELECT LEAST(TIMESTAMP '2005-06-07 08:09:10', '2004-01-01') AS a,
  GREATEST(TIMESTAMP '2005-06-07 08:09:10', '2006-01-01 00:00:00.25') AS b;
#> a: varchar, b: varchar
#> | 2004-01-01 00:00:00 | 2006-01-01 00:00:00.25 |
