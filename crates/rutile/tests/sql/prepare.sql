-- PREPARE and EXECUTE.

CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(9), d DECIMAL(5, 2), KEY (s));
PREPARE put FROM 'INSERT INTO t VALUES (?, ?, ?)';
SET @id = 1, @s = 'one', @d = 1.5;
EXECUTE put USING @id, @s, @d;
#> affected 1
EXECUTE put USING @id, @s, @d;
#> error 1062
SET @id = '2', @s = 2, @d = '2.255';
EXECUTE PUT USING @id, @s, @d;
#> affected 1
SET @id = 3e0;
EXECUTE put USING @id, @unset, @unset;
#> affected 1
EXECUTE put USING @id;
#> error 1210
EXECUTE put;
#> error 1210
SET @sql = 'SELECT * FROM t WHERE id = ?';
PREPARE find FROM @sql;
EXECUTE find USING @id;
#> id: int, s: varchar, d: decimal
#> | 3 | NULL | NULL |
EXECUTE find USING @unset;
#> id: int, s: varchar, d: decimal
SET @id = '1';
EXECUTE find USING @id;
#> id: int, s: varchar, d: decimal
#> | 1 | one | 1.50 |
SET @id = 1.0;
EXECUTE find USING @id;
#> id: int, s: varchar, d: decimal
#> | 1 | one | 1.50 |
SET @id = 18446744073709551615;
EXECUTE find USING @id;
#> id: int, s: varchar, d: decimal
PREPARE search FROM 'SELECT id FROM t WHERE s LIKE ? OR id IN (?, ?) ORDER BY id LIMIT ?';
SET @s = 'O%', @two = 2, @one = 1;
EXECUTE search USING @s, @two, @unset, @two;
#> id: int
#> | 1 |
#> | 2 |
EXECUTE search USING @s, @two, @unset, @one;
#> id: int
#> | 1 |
SET @s = '%e';
EXECUTE search USING @s, @unset, @unset, @two;
#> id: int
#> | 1 |
PREPARE change_it FROM 'UPDATE t SET d = d + ? WHERE id <= ?';
EXECUTE change_it USING @one, @two;
#> affected 2
SELECT ROW_COUNT();
#> ROW_COUNT(): bigint
#> | 2 |
PREPARE assign FROM 'SET @x = ? + 1';
EXECUTE assign USING @two;
SELECT @x = 3;
#> @x = 3: bigint
#> | 1 |

-- A statement follows the schema, and stays in its database.
ALTER TABLE t ADD extra INT DEFAULT 7;
EXECUTE find USING @one;
#> id: int, s: varchar, d: decimal, extra: int
#> | 1 | one | 2.50 | 7 |
EXECUTE put USING @id, @s, @d;
#> error 1136
CREATE DATABASE test_other;
#> affected 1
USE test_other;
CREATE TABLE t (id INT);
EXECUTE find USING @one;
#> id: int, s: varchar, d: decimal, extra: int
#> | 1 | one | 2.50 | 7 |
USE test;
DROP DATABASE test_other;
#> affected 1
DROP TABLE t;
EXECUTE find USING @one;
#> error 1146
PREPARE make FROM 'CREATE TABLE t (id CHAR(1))';
EXECUTE make;
EXECUTE make;
#> error 1050
EXECUTE find USING @one;
#> id: char

PREPARE find FROM 'SELECT * FROM missing';
#> error 1146
EXECUTE find USING @one;
#> error 1243
PREPARE bad FROM 'SELECT 1; SELECT 2';
#> error 1064
PREPARE bad FROM 'SELECT * FROM ?';
#> error 1064
PREPARE bad FROM 'EXECUTE put';
#> error 1295
PREPARE bad FROM @unset;
#> error 1064
PREPARE bad FROM '';
#> error 1065
SELECT ?;
#> error 1064
DEALLOCATE PREPARE put;
DROP PREPARE put;
#> error 1243
