CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(10), l VARCHAR(10) CHARACTER SET latin1, b VARBINARY(10), x TEXT, n INT);
INSERT INTO t VALUES (1, 'Größe', 'Été', 'aB', 'one,two', 2), (2, '', '', '', '', -1), (3, NULL, NULL, NULL, NULL, NULL);
#> affected 3

-- Joining
SELECT CONCAT(v, l), CONCAT(v, n), CONCAT(b, v), CONCAT(x, '!'), CONCAT_WS('-', v, NULL, n) FROM t ORDER BY id;
#> CONCAT(v, l): varchar, CONCAT(v, n): varchar, CONCAT(b, v): varchar, CONCAT(x, '!'): mediumblob, CONCAT_WS('-', v, NULL, n): varchar
#> | GrößeÉté | Größe2 | aBGröße | one,two! | Größe-2 |
#> |  | -1 |  | ! | --1 |
#> | NULL | NULL | NULL | NULL |  |
SELECT CONCAT(1, 2.50, 3e0, DATE '2020-01-02'), CONCAT('a', NULL), CONCAT_WS(NULL, 'a'), CONCAT_WS(',', '', NULL, '');
#> CONCAT(1, 2.50, 3e0, DATE '2020-01-02'): varchar, CONCAT('a', NULL): varchar, CONCAT_WS(NULL, 'a'): varchar, CONCAT_WS(',', '', NULL, ''): varchar
#> | 12.5032020-01-02 | NULL | NULL | , |
SELECT COLLATION(CONCAT(l, 'a')), COLLATION(CONCAT(l, v)), COLLATION(CONCAT(v, b)), COLLATION(REPLACE(l, 'a', v)) FROM t WHERE id = 1;
#> COLLATION(CONCAT(l, 'a')): varchar, COLLATION(CONCAT(l, v)): varchar, COLLATION(CONCAT(v, b)): varchar, COLLATION(REPLACE(l, 'a', v)): varchar
#> | latin1_swedish_ci | utf8mb4_0900_ai_ci | binary | latin1_swedish_ci |
SELECT CONCAT(_latin1 'a' COLLATE latin1_bin, _latin1 'b' COLLATE latin1_general_ci);
#> error 1267
SELECT ELT(2, 'a', 'b'), ELT(0, 'a'), ELT(3, 'a', NULL), ELT(1.5, 'a', 'b'), MAKE_SET(5, 'a', NULL, 'c'), MAKE_SET(0, 'a'), EXPORT_SET(5, 'Y', 'N', '', 4);
#> ELT(2, 'a', 'b'): varchar, ELT(0, 'a'): varchar, ELT(3, 'a', NULL): varchar, ELT(1.5, 'a', 'b'): varchar, MAKE_SET(5, 'a', NULL, 'c'): varchar, MAKE_SET(0, 'a'): varchar, EXPORT_SET(5, 'Y', 'N', '', 4): varchar
#> | b | NULL | NULL | b | a,c |  | YNYN |

-- Lengths and codes
SELECT LENGTH(v), CHAR_LENGTH(v), BIT_LENGTH(l), OCTET_LENGTH(n), ASCII(l), ORD(v) FROM t ORDER BY id;
#> LENGTH(v): bigint, CHAR_LENGTH(v): bigint, BIT_LENGTH(l): bigint, OCTET_LENGTH(n): bigint, ASCII(l): bigint, ORD(v): bigint
#> | 7 | 5 | 24 | 1 | 201 | 71 |
#> | 0 | 0 | 0 | 2 | 0 | 0 |
#> | NULL | NULL | NULL | NULL | NULL | NULL |
SELECT ORD('é'), ASCII('é'), HEX(CHAR(256, NULL, 65, 0, -1)), CHAR(50089 USING utf8mb4), CHAR(255 USING utf8mb4);
#> ORD('é'): bigint, ASCII('é'): bigint, HEX(CHAR(256, NULL, 65, 0, -1)): varchar, CHAR(50089 USING utf8mb4): varchar, CHAR(255 USING utf8mb4): varchar
#> | 50089 | 195 | 01004100FFFFFFFF | é | NULL |

-- Case
SELECT UPPER(v), LOWER(l), UPPER(l), UPPER(b), UCASE(x), LCASE(n) FROM t ORDER BY id;
#> UPPER(v): varchar, LOWER(l): varchar, UPPER(l): varchar, UPPER(b): varchar, UCASE(x): mediumblob, LCASE(n): varchar
#> | GRÖßE | été | ÉTÉ | aB | ONE,TWO | 2 |
#> |  |  |  |  |  | -1 |
#> | NULL | NULL | NULL | NULL | NULL | NULL |
SELECT UPPER('ßǆÿµŉıᾳა𐐨'), LOWER('İẞȺΣ'), UPPER('𐐨ÿ' COLLATE utf8mb4_general_ci), HEX(UPPER(_latin1 0xff9ae9b5));
#> UPPER('ßǆÿµŉıᾳა?'): varchar, LOWER('İẞȺΣ'): varchar, UPPER('?ÿ' COLLATE utf8mb4_general_ci): varchar, HEX(UPPER(_latin1 0xff9ae9b5)): varchar
#> | ßǄŸΜŉIᾼა𐐀 | ißⱥσ | 𐐨Ÿ | FF9AC9B5 |
SELECT SOUNDEX('Robert'), SOUNDEX('Tymczak Ashcraft'), SOUNDEX(''), SOUNDEX('1é'), 'Rupert' SOUNDS LIKE 'Robert';
#> SOUNDEX('Robert'): varchar, SOUNDEX('Tymczak Ashcraft'): varchar, SOUNDEX(''): varchar, SOUNDEX('1é'): varchar, 'Rupert' SOUNDS LIKE 'Robert': bigint
#> | R163 | T52613 |  | é000 | 1 |

-- Parts
SELECT SUBSTRING(v, 3), SUBSTRING(v, -3, n), SUBSTR(l FROM n FOR 1), MID(x, 2, 3), LEFT(v, n), RIGHT(v, 3) FROM t ORDER BY id;
#> SUBSTRING(v, 3): varchar, SUBSTRING(v, -3, n): varchar, SUBSTR(l FROM n FOR 1): varchar, MID(x, 2, 3): varchar, LEFT(v, n): varchar, RIGHT(v, 3): varchar
#> | öße | öß | t | ne, | Gr | öße |
#> |  |  |  |  |  |  |
#> | NULL | NULL | NULL | NULL | NULL | NULL |
SELECT SUBSTRING('abc', 0), SUBSTRING('abc', 4), SUBSTRING('abc', -4), SUBSTRING('abc', 2, 18446744073709551615), SUBSTRING('abc', -9223372036854775808), LEFT('abc', 1.5);
#> SUBSTRING('abc', 0): varchar, SUBSTRING('abc', 4): varchar, SUBSTRING('abc', -4): varchar, SUBSTRING('abc', 2, 18446744073709551615): varchar, SUBSTRING('abc', -9223372036854775808): varchar, LEFT('abc', 1.5): varchar
#> |  |  |  | bc |  | ab |
SELECT SUBSTRING_INDEX('a.b.c', '.', 2), SUBSTRING_INDEX('a.b.c', '.', -2), SUBSTRING_INDEX('a.b', '.', 5), SUBSTRING_INDEX('aXb', 'x', 1), SUBSTRING_INDEX('abc', '', 1), SUBSTRING_INDEX('aaa', 'aa', -1);
#> SUBSTRING_INDEX('a.b.c', '.', 2): varchar, SUBSTRING_INDEX('a.b.c', '.', -2): varchar, SUBSTRING_INDEX('a.b', '.', 5): varchar, SUBSTRING_INDEX('aXb', 'x', 1): varchar, SUBSTRING_INDEX('abc', '', 1): varchar, SUBSTRING_INDEX('aaa', 'aa', -1): varchar
#> | a.b | b.c | a.b | aXb |  | a |
SELECT TRIM('  a  '), LTRIM('  a '), RTRIM(' a  '), TRIM(LEADING 'xy' FROM 'xyxyaxy'), TRIM(TRAILING 'é' FROM 'éaéé'), TRIM('aa' FROM 'aaa'), TRIM('' FROM ' a');
#> TRIM('  a  '): varchar, LTRIM('  a '): varchar, RTRIM(' a  '): varchar, TRIM(LEADING 'xy' FROM 'xyxyaxy'): varchar, TRIM(TRAILING 'é' FROM 'éaéé'): varchar, TRIM('aa' FROM 'aaa'): varchar, TRIM('' FROM ' a'): varchar
#> | a | a  |  a | axy | éa | a |  a |

-- Building
SELECT LPAD(v, 7, 'äb'), RPAD(l, 2, '.'), LPAD(n, n, '0'), REPEAT(v, n), REVERSE(v), REPLACE(x, 'o', '00'), INSERT(v, n, 2, '_') FROM t ORDER BY id;
#> LPAD(v, 7, 'äb'): varchar, RPAD(l, 2, '.'): varchar, LPAD(n, n, '0'): longblob, REPEAT(v, n): longblob, REVERSE(v): varchar, REPLACE(x, 'o', '00'): mediumblob, INSERT(v, n, 2, '_'): varchar
#> | äbGröße | Ét | 02 | GrößeGröße | eßörG | 00ne,tw00 | G_ße |
#> | äbäbäbä | .. | NULL |  |  |  |  |
#> | NULL | NULL | NULL | NULL | NULL | NULL | NULL |
SELECT LPAD('a', 3, ''), RPAD('abc', 0, 'x'), RPAD('a', 6, 'xyz'), SPACE(2), SPACE(-1), REPEAT('', 9223372036854775807), REPLACE('aA', 'a', ''), REPLACE('a', '', 'b');
#> LPAD('a', 3, ''): varchar, RPAD('abc', 0, 'x'): varchar, RPAD('a', 6, 'xyz'): varchar, SPACE(2): varchar, SPACE(-1): varchar, REPEAT('', 9223372036854775807): varchar, REPLACE('aA', 'a', ''): varchar, REPLACE('a', '', 'b'): varchar
#> |  |  | axyzxy |    |  |  | A | a |
SELECT INSERT('abc', 4, 1, 'x'), INSERT('abc', 3, -1, 'x'), INSERT('abc', 0, 1, 'x'), INSERT('abc', 1, 0, 'x');
#> INSERT('abc', 4, 1, 'x'): varchar, INSERT('abc', 3, -1, 'x'): varchar, INSERT('abc', 0, 1, 'x'): varchar, INSERT('abc', 1, 0, 'x'): varchar
#> | abc | abx | abc | xabc |

-- What would not fit a packet is NULL
SELECT REPEAT('ab', 9223372036854775807), LPAD('a', 100000000, 'b'), SPACE(100000000);
#> REPEAT('ab', 9223372036854775807): longblob, LPAD('a', 100000000, 'b'): longblob, SPACE(100000000): longblob
#> | NULL | NULL | NULL |
SELECT REPEAT('a', 100000000);
#> REPEAT('a', 100000000): longblob
#> | NULL |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1301 | Result of repeat() was larger than max_allowed_packet (67108864) - truncated |

-- Searching follows the collation
SELECT LOCATE('E', v), LOCATE('T', l, n), INSTR(b, 'b'), POSITION('two' IN x), FIND_IN_SET('TWO', x), STRCMP(v, 'grosse') FROM t ORDER BY id;
#> LOCATE('E', v): bigint, LOCATE('T', l, n): bigint, INSTR(b, 'b'): bigint, POSITION('two' IN x): bigint, FIND_IN_SET('TWO', x): bigint, STRCMP(v, 'grosse'): bigint
#> | 5 | 2 | 0 | 5 | 2 | 0 |
#> | 0 | 0 | 0 | 0 | 0 | -1 |
#> | NULL | NULL | NULL | NULL | NULL | NULL |
SELECT LOCATE('É', 'aé'), LOCATE('e', 'café'), LOCATE('ss', 'straße'), LOCATE('', 'abc', 4), LOCATE('', 'abc', 5), LOCATE('a', 'abc', 0), INSTR('éa', 'a');
#> LOCATE('É', 'aé'): bigint, LOCATE('e', 'café'): bigint, LOCATE('ss', 'straße'): bigint, LOCATE('', 'abc', 4): bigint, LOCATE('', 'abc', 5): bigint, LOCATE('a', 'abc', 0): bigint, INSTR('éa', 'a'): bigint
#> | 2 | 0 | 5 | 4 | 0 | 0 | 2 |
SELECT FIND_IN_SET('', 'a,'), FIND_IN_SET('', ''), FIND_IN_SET('a,b', 'a,b'), FIND_IN_SET('e', 'é'), FIELD('a', 'b', 'A'), FIELD(1.0, 2, 1), FIELD(NULL, NULL), FIELD('2', 1, 2);
#> FIND_IN_SET('', 'a,'): bigint, FIND_IN_SET('', ''): bigint, FIND_IN_SET('a,b', 'a,b'): bigint, FIND_IN_SET('e', 'é'): bigint, FIELD('a', 'b', 'A'): bigint, FIELD(1.0, 2, 1): bigint, FIELD(NULL, NULL): bigint, FIELD('2', 1, 2): bigint
#> | 2 | 0 | 0 | 1 | 2 | 2 | 0 | 2 |

-- Notations
SELECT HEX(v), HEX(l), HEX(n), UNHEX(HEX(b)), BIN(n), OCT(n), QUOTE(v), TO_BASE64(v) FROM t ORDER BY id;
#> HEX(v): varchar, HEX(l): varchar, HEX(n): varchar, UNHEX(HEX(b)): varchar, BIN(n): varchar, OCT(n): varchar, QUOTE(v): varchar, TO_BASE64(v): varchar
#> | 4772C3B6C39F65 | C974E9 | 2 | aB | 10 | 2 | 'Größe' | R3LDtsOfZQ== |
#> |  |  | FFFFFFFFFFFFFFFF |  | 1111111111111111111111111111111111111111111111111111111111111111 | 1777777777777777777777 | '' |  |
#> | NULL | NULL | NULL | NULL | NULL | NULL | \x4eULL | NULL |
SELECT HEX(1.5), HEX(-1.5), HEX(2.5e0), HEX(DATE '2020-01-01'), HEX(b'101'), HEX(UNHEX('abc')), UNHEX('g'), BIN(2.9), BIN(''), CONV('zz', 36, 10);
#> HEX(1.5): varchar, HEX(-1.5): varchar, HEX(2.5e0): varchar, HEX(DATE '2020-01-01'): varchar, HEX(b'101'): varchar, HEX(UNHEX('abc')): varchar, UNHEX('g'): varchar, BIN(2.9): varchar, BIN(''): varchar, CONV('zz', 36, 10): varchar
#> | 2 | FFFFFFFFFFFFFFFE | 2 | 323032302D30312D3031 | 05 | 0ABC | NULL | 10 | NULL | 1295 |
SELECT QUOTE('a''\\\0\Z"'), TO_BASE64(REPEAT('a', 60)), FROM_BASE64(' Y Q=\n='), FROM_BASE64('YQ'), FROM_BASE64('*');
#> QUOTE('a''\\\\\\0\\Z"'): varchar, TO_BASE64(REPEAT('a', 60)): varchar, FROM_BASE64(' Y Q=\\n='): varchar, FROM_BASE64('YQ'): varchar, FROM_BASE64('*'): varchar
#> | 'a\\'\\\\\\0\\Z"' | YWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFh\nYWFh | a | NULL | NULL |
SELECT QUOTE(0xff);
#> error 3854
SELECT FORMAT(1234567.895, 2), FORMAT(-123456, 0), FORMAT(-0.001, 2), FORMAT(2.5e0, 0), FORMAT(1e20, 1), FORMAT(1, 40), FORMAT('1234.567', -1), FORMAT(NULL, 1);
#> FORMAT(1234567.895, 2): varchar, FORMAT(-123456, 0): varchar, FORMAT(-0.001, 2): varchar, FORMAT(2.5e0, 0): varchar, FORMAT(1e20, 1): varchar, FORMAT(1, 40): varchar, FORMAT('1234.567', -1): varchar, FORMAT(NULL, 1): varchar
#> | 1,234,567.90 | -123,456 | 0.00 | 2 | 100,000,000,000,000,000,000.0 | 1.000000000000000000000000000000 | 1,235 | NULL |
SELECT FORMAT(1234567.5, 2, 'de_DE'), FORMAT(1234567.5, 2, 'fr_FR'), FORMAT(1234567.5, 2, 'en_IN'), FORMAT(1234.5, 2, 'nowhere');
#> FORMAT(1234567.5, 2, 'de_DE'): varchar, FORMAT(1234567.5, 2, 'fr_FR'): varchar, FORMAT(1234567.5, 2, 'en_IN'): varchar, FORMAT(1234.5, 2, 'nowhere'): varchar
#> | 1.234.567,50 | 1234567,50 | 12,34,567.50 | 1,234.50 |

-- Digests
SELECT MD5(v), SHA1(l), SHA2(b, 224), CRC32(n) FROM t ORDER BY id;
#> MD5(v): varchar, SHA1(l): varchar, SHA2(b, 224): varchar, CRC32(n): bigint
#> | d248453369cf82a6a64617f1357089c5 | 96ab2f02d1495cec73281b4caf35662326542931 | 11dbb050ca2767ecbdb72644f7786922cdafdcdeaf1e6db91cd4eeec | 450215437 |
#> | d41d8cd98f00b204e9800998ecf8427e | da39a3ee5e6b4b0d3255bfef95601890afd80709 | d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f | 808273962 |
#> | NULL | NULL | NULL | NULL |
SELECT SHA2('a', 0), SHA2('a', 384), SHA2('a', 512), SHA2('a', 1);
#> SHA2('a', 0): varchar, SHA2('a', 384): varchar, SHA2('a', 512): varchar, SHA2('a', 1): varchar
#> | ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb | 54a59b9f22b0b80880d8427e548b7c23abd873486e1f035dce9cd697e85175033caa88e6d57bc35efae0b5afd3145f31 | 1f40fc92da241694750979ee6cf582f2d5d7d28e18335de05abc54d0560e0f5302860c652bf08d560252aa5e74210546f369fbbbce8c12cfc7957b2652fe9a75 | NULL |
SELECT LENGTH(UUID()), IS_UUID(UUID()), UUID() = UUID(), IS_UUID('x'), SUBSTRING(UUID(), 15, 1);
#> LENGTH(UUID()): bigint, IS_UUID(UUID()): bigint, UUID() = UUID(): bigint, IS_UUID('x'): bigint, SUBSTRING(UUID(), 15, 1): varchar
#> | 36 | 1 | 0 | 0 | 1 |
SELECT HEX(UUID_TO_BIN('6ccd780c-baba-1026-9564-5b8c656024db', 1)), BIN_TO_UUID(UNHEX('1026BABA6CCD780C95645B8C656024DB'), 1);
#> HEX(UUID_TO_BIN('6ccd780c-baba-1026-9564-5b8c656024db', 1)): varchar, BIN_TO_UUID(UNHEX('1026BABA6CCD780C95645B8C656024DB'), 1): varchar
#> | 1026BABA6CCD780C95645B8C656024DB | 6ccd780c-baba-1026-9564-5b8c656024db |
SELECT UUID_TO_BIN('x');
#> error 1411

-- Regular expressions
SELECT v REGEXP '^g.ö', l RLIKE 'É$', REGEXP_INSTR(v, 'ß'), REGEXP_SUBSTR(x, '[a-z]+', 1, 2), REGEXP_REPLACE(l, 'é', 'e') FROM t ORDER BY id;
#> v REGEXP '^g.ö': bigint, l RLIKE 'É$': bigint, REGEXP_INSTR(v, 'ß'): bigint, REGEXP_SUBSTR(x, '[a-z]+', 1, 2): mediumblob, REGEXP_REPLACE(l, 'é', 'e'): longblob
#> | 1 | 1 | 4 | two | ete |
#> | 0 | 0 | 0 | NULL |  |
#> | NULL | NULL | NULL | NULL | NULL |
SELECT 'A' COLLATE utf8mb4_0900_as_cs REGEXP 'a', REGEXP_LIKE('A', 'a', 'c'), 'é' REGEXP 'e', 'é' REGEXP '^[[:alpha:]]$', 123 REGEXP 2, 'a]' REGEXP '^[]a]{2}$';
#> 'A' COLLATE utf8mb4_0900_as_cs REGEXP 'a': bigint, REGEXP_LIKE('A', 'a', 'c'): bigint, 'é' REGEXP 'e': bigint, 'é' REGEXP '^[[:alpha:]]$': bigint, 123 REGEXP 2: bigint, 'a]' REGEXP '^[]a]{2}$': bigint
#> | 0 | 0 | 0 | 1 | 1 | 1 |
SELECT 'a\n' REGEXP 'a$', 'a\rb' REGEXP 'a.b', REGEXP_LIKE('a\nb', 'a.b', 'n'), REGEXP_LIKE('a\nb', '^b', 'm'), 'abab' REGEXP '^(ab)\\1$', 'ab' REGEXP 'a(?!b)', 'a.' REGEXP '\\Q.\\E';
#> 'a\\n' REGEXP 'a$': bigint, 'a\\rb' REGEXP 'a.b': bigint, REGEXP_LIKE('a\\nb', 'a.b', 'n'): bigint, REGEXP_LIKE('a\\nb', '^b', 'm'): bigint, 'abab' REGEXP '^(ab)\\\\1$': bigint, 'ab' REGEXP 'a(?!b)': bigint, 'a.' REGEXP '\\\\Q.\\\\E': bigint
#> | 1 | 0 | 1 | 1 | 1 | 0 | 1 |
SELECT REGEXP_INSTR('ébé', 'é', 1, 2, 1), REGEXP_INSTR('abab', '^a', 3), REGEXP_SUBSTR('abab', '^a', 3), REGEXP_SUBSTR('a', 'a', 2);
#> REGEXP_INSTR('ébé', 'é', 1, 2, 1): bigint, REGEXP_INSTR('abab', '^a', 3): bigint, REGEXP_SUBSTR('abab', '^a', 3): varchar, REGEXP_SUBSTR('a', 'a', 2): varchar
#> | 4 | 3 | NULL | NULL |
SELECT REGEXP_REPLACE('abc', 'b*', '-'), REGEXP_REPLACE('abab', '(a)(b)', '$2\\$$1', 2), REGEXP_REPLACE('abab', 'a', 'x', 1, 2), REGEXP_REPLACE('ab', '(?<first>a)', '${first}${first}');
#> REGEXP_REPLACE('abc', 'b*', '-'): longblob, REGEXP_REPLACE('abab', '(a)(b)', '$2\\\\$$1', 2): longblob, REGEXP_REPLACE('abab', 'a', 'x', 1, 2): longblob, REGEXP_REPLACE('ab', '(?<first>a)', '${first}${first}'): longblob
#> | -a--c- | abb$a | abxb | aab |
SELECT 'a' REGEXP '(';
#> error 3691
SELECT 'a' REGEXP '[';
#> error 3696
SELECT 'a' REGEXP '*';
#> error 3688
SELECT 'a' REGEXP '';
#> error 3685
SELECT 'a' REGEXP 'a{2,1}';
#> error 3693
SELECT 'a' REGEXP '[z-a]';
#> error 3697
SELECT 'a' REGEXP BINARY 'a';
#> error 3995
SELECT REGEXP_LIKE('a', 'a', 'z');
#> error 1210
SELECT REGEXP_INSTR('a', 'a', 3);
#> error 3686
SELECT REGEXP_REPLACE('a', 'a', '$2');
#> error 3686
