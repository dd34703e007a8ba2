CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(10), l VARCHAR(10) CHARACTER SET latin1, b VARBINARY(10), x TEXT, n INT);
INSERT INTO t VALUES (1, 'Größe', 'Été', 'aB', 'one,two', 2), (2, '', '', '', '', -1), (3, NULL, NULL, NULL, NULL, NULL);

-- Joining
SELECT CONCAT(v, l), CONCAT(v, n), CONCAT(b, v), CONCAT(x, '!'), CONCAT_WS('-', v, NULL, n) FROM t ORDER BY id;
SELECT CONCAT(1, 2.50, 3e0, DATE '2020-01-02'), CONCAT('a', NULL), CONCAT_WS(NULL, 'a'), CONCAT_WS(',', '', NULL, '');
SELECT COLLATION(CONCAT(l, 'a')), COLLATION(CONCAT(l, v)), COLLATION(CONCAT(v, b)), COLLATION(REPLACE(l, 'a', v)) FROM t WHERE id = 1;
SELECT CONCAT(_latin1 'a' COLLATE latin1_bin, _latin1 'b' COLLATE latin1_general_ci);
SELECT ELT(2, 'a', 'b'), ELT(0, 'a'), ELT(3, 'a', NULL), ELT(1.5, 'a', 'b'), MAKE_SET(5, 'a', NULL, 'c'), MAKE_SET(0, 'a'), EXPORT_SET(5, 'Y', 'N', '', 4);

-- Lengths and codes
SELECT LENGTH(v), CHAR_LENGTH(v), BIT_LENGTH(l), OCTET_LENGTH(n), ASCII(l), ORD(v) FROM t ORDER BY id;
SELECT ORD('é'), ASCII('é'), HEX(CHAR(256, NULL, 65, 0, -1)), CHAR(50089 USING utf8mb4), CHAR(255 USING utf8mb4);

-- Case
SELECT UPPER(v), LOWER(l), UPPER(l), UPPER(b), UCASE(x), LCASE(n) FROM t ORDER BY id;
SELECT UPPER('ßǆÿµŉıᾳა𐐨'), LOWER('İẞȺΣ'), UPPER('𐐨ÿ' COLLATE utf8mb4_general_ci), HEX(UPPER(_latin1 0xff9ae9b5));
SELECT SOUNDEX('Robert'), SOUNDEX('Tymczak Ashcraft'), SOUNDEX(''), SOUNDEX('1é'), 'Rupert' SOUNDS LIKE 'Robert';

-- Parts
SELECT SUBSTRING(v, 3), SUBSTRING(v, -3, n), SUBSTR(l FROM n FOR 1), MID(x, 2, 3), LEFT(v, n), RIGHT(v, 3) FROM t ORDER BY id;
SELECT SUBSTRING('abc', 0), SUBSTRING('abc', 4), SUBSTRING('abc', -4), SUBSTRING('abc', 2, 18446744073709551615), SUBSTRING('abc', -9223372036854775808), LEFT('abc', 1.5);
SELECT SUBSTRING_INDEX('a.b.c', '.', 2), SUBSTRING_INDEX('a.b.c', '.', -2), SUBSTRING_INDEX('a.b', '.', 5), SUBSTRING_INDEX('aXb', 'x', 1), SUBSTRING_INDEX('abc', '', 1), SUBSTRING_INDEX('aaa', 'aa', -1);
SELECT TRIM('  a  '), LTRIM('  a '), RTRIM(' a  '), TRIM(LEADING 'xy' FROM 'xyxyaxy'), TRIM(TRAILING 'é' FROM 'éaéé'), TRIM('aa' FROM 'aaa'), TRIM('' FROM ' a');

-- Building
SELECT LPAD(v, 7, 'äb'), RPAD(l, 2, '.'), LPAD(n, n, '0'), REPEAT(v, n), REVERSE(v), REPLACE(x, 'o', '00'), INSERT(v, n, 2, '_') FROM t ORDER BY id;
SELECT LPAD('a', 3, ''), RPAD('abc', 0, 'x'), RPAD('a', 6, 'xyz'), SPACE(2), SPACE(-1), REPEAT('', 9223372036854775807), REPLACE('aA', 'a', ''), REPLACE('a', '', 'b');
SELECT INSERT('abc', 4, 1, 'x'), INSERT('abc', 3, -1, 'x'), INSERT('abc', 0, 1, 'x'), INSERT('abc', 1, 0, 'x');

-- What would not fit a packet is NULL
SELECT REPEAT('ab', 9223372036854775807), LPAD('a', 100000000, 'b'), SPACE(100000000);
SELECT REPEAT('a', 100000000);
SHOW WARNINGS;

-- Searching follows the collation
SELECT LOCATE('E', v), LOCATE('T', l, n), INSTR(b, 'b'), POSITION('two' IN x), FIND_IN_SET('TWO', x), STRCMP(v, 'grosse') FROM t ORDER BY id;
SELECT LOCATE('É', 'aé'), LOCATE('e', 'café'), LOCATE('ss', 'straße'), LOCATE('', 'abc', 4), LOCATE('', 'abc', 5), LOCATE('a', 'abc', 0), INSTR('éa', 'a');
SELECT FIND_IN_SET('', 'a,'), FIND_IN_SET('', ''), FIND_IN_SET('a,b', 'a,b'), FIND_IN_SET('e', 'é'), FIELD('a', 'b', 'A'), FIELD(1.0, 2, 1), FIELD(NULL, NULL), FIELD('2', 1, 2);

-- Notations
SELECT HEX(v), HEX(l), HEX(n), UNHEX(HEX(b)), BIN(n), OCT(n), QUOTE(v), TO_BASE64(v) FROM t ORDER BY id;
SELECT HEX(1.5), HEX(-1.5), HEX(2.5e0), HEX(DATE '2020-01-01'), HEX(b'101'), HEX(UNHEX('abc')), UNHEX('g'), BIN(2.9), BIN(''), CONV('zz', 36, 10);
SELECT QUOTE('a''\\\0\Z"'), TO_BASE64(REPEAT('a', 60)), FROM_BASE64(' Y Q=\n='), FROM_BASE64('YQ'), FROM_BASE64('*');
SELECT QUOTE(0xff);
SELECT FORMAT(1234567.895, 2), FORMAT(-123456, 0), FORMAT(-0.001, 2), FORMAT(2.5e0, 0), FORMAT(1e20, 1), FORMAT(1, 40), FORMAT('1234.567', -1), FORMAT(NULL, 1);
SELECT FORMAT(1234567.5, 2, 'de_DE'), FORMAT(1234567.5, 2, 'fr_FR'), FORMAT(1234567.5, 2, 'en_IN'), FORMAT(1234.5, 2, 'nowhere');

-- Digests
SELECT MD5(v), SHA1(l), SHA2(b, 224), CRC32(n) FROM t ORDER BY id;
SELECT SHA2('a', 0), SHA2('a', 384), SHA2('a', 512), SHA2('a', 1);
SELECT LENGTH(UUID()), IS_UUID(UUID()), UUID() = UUID(), IS_UUID('x'), SUBSTRING(UUID(), 15, 1);
SELECT HEX(UUID_TO_BIN('6ccd780c-baba-1026-9564-5b8c656024db', 1)), BIN_TO_UUID(UNHEX('1026BABA6CCD780C95645B8C656024DB'), 1);
SELECT UUID_TO_BIN('x');

-- Regular expressions
SELECT v REGEXP '^g.ö', l RLIKE 'É$', REGEXP_INSTR(v, 'ß'), REGEXP_SUBSTR(x, '[a-z]+', 1, 2), REGEXP_REPLACE(l, 'é', 'e') FROM t ORDER BY id;
SELECT 'A' COLLATE utf8mb4_0900_as_cs REGEXP 'a', REGEXP_LIKE('A', 'a', 'c'), 'é' REGEXP 'e', 'é' REGEXP '^[[:alpha:]]$', 123 REGEXP 2, 'a]' REGEXP '^[]a]{2}$';
SELECT 'a\n' REGEXP 'a$', 'a\rb' REGEXP 'a.b', REGEXP_LIKE('a\nb', 'a.b', 'n'), REGEXP_LIKE('a\nb', '^b', 'm'), 'abab' REGEXP '^(ab)\\1$', 'ab' REGEXP 'a(?!b)', 'a.' REGEXP '\\Q.\\E';
SELECT REGEXP_INSTR('ébé', 'é', 1, 2, 1), REGEXP_INSTR('abab', '^a', 3), REGEXP_SUBSTR('abab', '^a', 3), REGEXP_SUBSTR('a', 'a', 2);
SELECT REGEXP_REPLACE('abc', 'b*', '-'), REGEXP_REPLACE('abab', '(a)(b)', '$2\\$$1', 2), REGEXP_REPLACE('abab', 'a', 'x', 1, 2), REGEXP_REPLACE('ab', '(?<first>a)', '${first}${first}');
SELECT 'a' REGEXP '(';
SELECT 'a' REGEXP '[';
SELECT 'a' REGEXP '*';
SELECT 'a' REGEXP '';
SELECT 'a' REGEXP 'a{2,1}';
SELECT 'a' REGEXP '[z-a]';
SELECT 'a' REGEXP BINARY 'a';
SELECT REGEXP_LIKE('a', 'a', 'z');
SELECT REGEXP_INSTR('a', 'a', 3);
SELECT REGEXP_REPLACE('a', 'a', '$2');
