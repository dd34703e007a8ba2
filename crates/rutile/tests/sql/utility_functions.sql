CREATE TABLE a (id INT PRIMARY KEY, s VARCHAR(50));
INSERT INTO a VALUES (1, '10.0.5.9'), (2, '1.2'), (3, '01.2.3.004'), (4, '1.2.3.256'), (5, '1.2.3.4.5'), (6, ''), (7, NULL), (8, '::1'), (9, '::1.2.3.4'), (10, '::FFFF:01.2.3.4'), (11, '1:0:2:3:4:5:6:7'), (12, '1:0:0:3:0:0:0:7'), (13, '1::2::3'), (14, '1..2'), (15, '0:1:2:3:4:5:6:7');
#> affected 15

-- IP addresses
SELECT s, INET_ATON(s), INET_NTOA(INET_ATON(s)), IS_IPV4(s), IS_IPV6(s) FROM a ORDER BY id;
#> s: varchar, INET_ATON(s): bigint, INET_NTOA(INET_ATON(s)): varchar, IS_IPV4(s): bigint, IS_IPV6(s): bigint
#> | 10.0.5.9 | 167773449 | 10.0.5.9 | 1 | 0 |
#> | 1.2 | 16777218 | 1.0.0.2 | 0 | 0 |
#> | 01.2.3.004 | 16909060 | 1.2.3.4 | 1 | 0 |
#> | 1.2.3.256 | NULL | NULL | 0 | 0 |
#> | 1.2.3.4.5 | NULL | NULL | 0 | 0 |
#> |  | NULL | NULL | 0 | 0 |
#> | NULL | NULL | NULL | NULL | NULL |
#> | ::1 | NULL | NULL | 0 | 1 |
#> | ::1.2.3.4 | NULL | NULL | 0 | 1 |
#> | ::FFFF:01.2.3.4 | NULL | NULL | 0 | 1 |
#> | 1:0:2:3:4:5:6:7 | NULL | NULL | 0 | 1 |
#> | 1:0:0:3:0:0:0:7 | NULL | NULL | 0 | 1 |
#> | 1::2::3 | NULL | NULL | 0 | 0 |
#> | 1..2 | 16777218 | 1.0.0.2 | 0 | 0 |
#> | 0:1:2:3:4:5:6:7 | NULL | NULL | 0 | 1 |
SELECT HEX(INET6_ATON(s)), INET6_NTOA(INET6_ATON(s)), IS_IPV4_COMPAT(INET6_ATON(s)), IS_IPV4_MAPPED(INET6_ATON(s)) FROM a ORDER BY id;
#> HEX(INET6_ATON(s)): varchar, INET6_NTOA(INET6_ATON(s)): varchar, IS_IPV4_COMPAT(INET6_ATON(s)): bigint, IS_IPV4_MAPPED(INET6_ATON(s)): bigint
#> | 0A000509 | 10.0.5.9 | 0 | 0 |
#> | NULL | NULL | NULL | NULL |
#> | 01020304 | 1.2.3.4 | 0 | 0 |
#> | NULL | NULL | NULL | NULL |
#> | NULL | NULL | NULL | NULL |
#> | NULL | NULL | NULL | NULL |
#> | NULL | NULL | NULL | NULL |
#> | 00000000000000000000000000000001 | ::1 | 0 | 0 |
#> | 00000000000000000000000001020304 | ::1.2.3.4 | 1 | 0 |
#> | 00000000000000000000FFFF01020304 | ::ffff:1.2.3.4 | 0 | 1 |
#> | 00010000000200030004000500060007 | 1::2:3:4:5:6:7 | 0 | 0 |
#> | 00010000000000030000000000000007 | 1:0:0:3::7 | 0 | 0 |
#> | NULL | NULL | NULL | NULL |
#> | NULL | NULL | NULL | NULL |
#> | 00000001000200030004000500060007 | ::1:2:3:4:5:6:7 | 0 | 0 |
SELECT INET_NTOA(4294967295), INET_NTOA(4294967296), INET_NTOA(-1), INET6_NTOA('abcd'), INET6_NTOA(X'01');
#> INET_NTOA(4294967295): varchar, INET_NTOA(4294967296): varchar, INET_NTOA(-1): varchar, INET6_NTOA('abcd'): varchar, INET6_NTOA(X'01'): varchar
#> | 255.255.255.255 | NULL | NULL | NULL | NULL |

-- Units
SELECT FORMAT_BYTES(0), FORMAT_BYTES(1023), FORMAT_BYTES(1024), FORMAT_BYTES(-1500), FORMAT_BYTES(1e30), FORMAT_BYTES(NULL);
#> FORMAT_BYTES(0): varchar, FORMAT_BYTES(1023): varchar, FORMAT_BYTES(1024): varchar, FORMAT_BYTES(-1500): varchar, FORMAT_BYTES(1e30): varchar, FORMAT_BYTES(NULL): varchar
#> |    0 bytes | 1023 bytes | 1.00 KiB | -1.46 KiB | 8.67e+11 EiB | NULL |
SELECT FORMAT_PICO_TIME(9), FORMAT_PICO_TIME(1000), FORMAT_PICO_TIME(6e13), FORMAT_PICO_TIME(3.6e15), FORMAT_PICO_TIME(1e25);
#> FORMAT_PICO_TIME(9): varchar, FORMAT_PICO_TIME(1000): varchar, FORMAT_PICO_TIME(6e13): varchar, FORMAT_PICO_TIME(3.6e15): varchar, FORMAT_PICO_TIME(1e25): varchar
#> |   9 ps | 1.00 ns | 1.00 min | 1.00 h | 1.16e+08 d |

-- Others
SELECT NAME_CONST('n', -1), NAME_CONST('s', 'text');
#> n: bigint, s: varchar
#> | -1 | text |
SELECT NAME_CONST('n', 1 + 1);
#> error 1210
SELECT NAME_CONST(NULL, 1);
#> error 1382
SET @runs = 0;
SELECT BENCHMARK(3, @runs := @runs + id) AS b, BENCHMARK(-1, 1), BENCHMARK(NULL, 1) FROM a WHERE id = 2;
#> b: bigint, BENCHMARK(-1, 1): bigint, BENCHMARK(NULL, 1): bigint
#> | 0 | NULL | NULL |
SELECT @runs;
#> @runs: bigint
#> | 6 |
SELECT LENGTH(RANDOM_BYTES(16)), RANDOM_BYTES(16) = RANDOM_BYTES(16), UUID_SHORT() < UUID_SHORT();
#> LENGTH(RANDOM_BYTES(16)): bigint, RANDOM_BYTES(16) = RANDOM_BYTES(16): bigint, UUID_SHORT() < UUID_SHORT(): bigint
#> | 16 | 0 | 1 |
SELECT RANDOM_BYTES(1025);
#> error 1690

-- REAL
SET sql_mode = 'REAL_AS_FLOAT';
CREATE TABLE r (a REAL, b REAL(5, 2), c DOUBLE);
SELECT CAST(1.23456789 AS REAL) AS r;
#> r: float
#> | 1.23457 |
SET sql_mode = DEFAULT;
SELECT CAST(1.23456789 AS REAL) AS r;
#> r: double
#> | 1.23456789 |
SHOW CREATE TABLE r;
#> Table: varchar, Create Table: varchar
#> | r | CREATE TABLE `r` (\n  `a` float DEFAULT NULL,\n  `b` float(5,2) DEFAULT NULL,\n  `c` double DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
