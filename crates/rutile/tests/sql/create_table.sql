-- Types and their synonyms.
CREATE TABLE numbers (a TINYINT, b BOOL, c SMALLINT UNSIGNED, d MEDIUMINT(4), e INTEGER(5) ZEROFILL DEFAULT 3, f INT8, g DEC, h NUMERIC(8,2) DEFAULT 1.5, i DECIMAL(5) UNSIGNED, j FLOAT DEFAULT 0.1, k FLOAT(30), l FLOAT(7,3) DEFAULT 1, m REAL, n DOUBLE PRECISION DEFAULT 1e20, o BIT, p BIT(5) DEFAULT 5, q SERIAL, r INT DEFAULT -1, s BIGINT UNSIGNED DEFAULT 18446744073709551615, t BOOL DEFAULT TRUE);
SHOW CREATE TABLE numbers;
#> Table: varchar, Create Table: varchar
#> | numbers | CREATE TABLE `numbers` (\n  `a` tinyint DEFAULT NULL,\n  `b` tinyint(1) DEFAULT NULL,\n  `c` smallint unsigned DEFAULT NULL,\n  `d` mediumint DEFAULT NULL,\n  `e` int(5) unsigned zerofill DEFAULT '00003',\n  `f` bigint DEFAULT NULL,\n  `g` decimal(10,0) DEFAULT NULL,\n  `h` decimal(8,2) DEFAULT '1.50',\n  `i` decimal(5,0) unsigned DEFAULT NULL,\n  `j` float DEFAULT '0.1',\n  `k` double DEFAULT NULL,\n  `l` float(7,3) DEFAULT '1.000',\n  `m` double DEFAULT NULL,\n  `n` double DEFAULT '1e20',\n  `o` bit(1) DEFAULT NULL,\n  `p` bit(5) DEFAULT b'101',\n  `q` bigint unsigned NOT NULL AUTO_INCREMENT,\n  `r` int DEFAULT '-1',\n  `s` bigint unsigned DEFAULT '18446744073709551615',\n  `t` tinyint(1) DEFAULT '1',\n  UNIQUE KEY `q` (`q`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE strings (a CHAR, b CHAR(3) CHARSET latin1 DEFAULT 'a''', c VARCHAR(10) COLLATE utf8mb4_bin, d NVARCHAR(4), e VARCHAR(3) BINARY, f TINYTEXT, g TEXT(100), h LONG, i LONGBLOB, j BLOB(70000), k BINARY(3) DEFAULT 'a', l VARBINARY(4) DEFAULT 0xff01, m ENUM('a ', 'b''c') NOT NULL, n SET('x', 'y') DEFAULT 'y,x', o CHAR(2) CHARSET binary, p TEXT NOT NULL COMMENT 'it''s');
SHOW CREATE TABLE strings;
#> Table: varchar, Create Table: varchar
#> | strings | CREATE TABLE `strings` (\n  `a` char(1) DEFAULT NULL,\n  `b` char(3) CHARACTER SET latin1 COLLATE latin1_swedish_ci DEFAULT 'a''',\n  `c` varchar(10) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,\n  `d` varchar(4) CHARACTER SET utf8mb3 COLLATE utf8mb3_general_ci DEFAULT NULL,\n  `e` varchar(3) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,\n  `f` tinytext,\n  `g` text,\n  `h` mediumtext,\n  `i` longblob,\n  `j` mediumblob,\n  `k` binary(3) DEFAULT 'a\\0\\0',\n  `l` varbinary(4) DEFAULT 0xFF01,\n  `m` enum('a','b''c') NOT NULL,\n  `n` set('x','y') DEFAULT 'x,y',\n  `o` binary(2) DEFAULT NULL,\n  `p` text NOT NULL COMMENT 'it''s'\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE times (a DATE DEFAULT '2020-1-1', b TIME(2) DEFAULT 5, c DATETIME(6), d TIMESTAMP(3) DEFAULT NOW(3) ON UPDATE NOW(3), e TIMESTAMP NOT NULL, f YEAR DEFAULT 99, g DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP, h TIMESTAMP);
SHOW CREATE TABLE times;
#> Table: varchar, Create Table: varchar
#> | times | CREATE TABLE `times` (\n  `a` date DEFAULT '2020-01-01',\n  `b` time(2) DEFAULT '00:00:05.00',\n  `c` datetime(6) DEFAULT NULL,\n  `d` timestamp(3) NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),\n  `e` timestamp NOT NULL,\n  `f` year DEFAULT '1999',\n  `g` datetime NOT NULL DEFAULT CURRENT_TIMESTAMP,\n  `h` timestamp NULL DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE latin (a CHAR(1), b CHAR(1) COLLATE latin1_bin, c CHAR(1) CHARSET utf8mb4) CHARSET latin1 COMMENT 'old';
SHOW CREATE TABLE latin;
#> Table: varchar, Create Table: varchar
#> | latin | CREATE TABLE `latin` (\n  `a` char(1) DEFAULT NULL,\n  `b` char(1) CHARACTER SET latin1 COLLATE latin1_bin DEFAULT NULL,\n  `c` char(1) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=latin1 COMMENT='old' |
CREATE TABLE exact (a CHAR(1), b CHAR(1) CHARSET utf8mb4) COLLATE utf8mb4_bin ROW_FORMAT=DYNAMIC;
SHOW CREATE TABLE exact;
#> Table: varchar, Create Table: varchar
#> | exact | CREATE TABLE `exact` (\n  `a` char(1) COLLATE utf8mb4_bin DEFAULT NULL,\n  `b` char(1) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin ROW_FORMAT=DYNAMIC |

-- Limits of types.
CREATE TABLE t (a INT(256));
#> error 1439
CREATE TABLE t (a DECIMAL(66));
#> error 1426
CREATE TABLE t (a DECIMAL(40,31));
#> error 1425
CREATE TABLE t (a DECIMAL(3,4));
#> error 1427
CREATE TABLE t (a FLOAT(54));
#> error 1063
CREATE TABLE t (a DOUBLE(256,2));
#> error 1439
CREATE TABLE t (a BIT(65));
#> error 1439
CREATE TABLE t (a BIT(0));
#> error 3013
CREATE TABLE t (a CHAR(256));
#> error 1074
CREATE TABLE t (a VARCHAR(16384));
#> error 1074
CREATE TABLE t (a VARCHAR(10000), b VARCHAR(10000));
#> error 1118
CREATE TABLE t (a BLOB(4294967296));
#> error 1439
CREATE TABLE t (a DATETIME(7));
#> error 1426
CREATE TABLE t (a ENUM('a', 'A'));
#> error 1291
CREATE TABLE t (a SET('a,b'));
#> error 1367
CREATE TABLE t (a CHAR(1) CHARSET latin1 COLLATE utf8mb4_bin);
#> error 1253
CREATE TABLE t (a CHAR(1) COLLATE nothing);
#> error 1273
CREATE TABLE t (a INT) ENGINE=nothing;
#> error 1286

-- Names.
CREATE TABLE numbers (a INT);
#> error 1050
CREATE TABLE IF NOT EXISTS numbers (a INT);
CREATE TABLE nowhere.t (a INT);
#> error 1049
CREATE TABLE t (a INT, A INT);
#> error 1060
CREATE TABLE `t ` (a INT);
#> error 1103
CREATE TABLE t (`a ` INT);
#> error 1166
CREATE TABLE t (a2345678901234567890123456789012345678901234567890123456789012345 INT);
#> error 1059
CREATE TABLE t (a INT INVISIBLE);
#> error 4028
CREATE TABLE t (CHECK (1 > 0));
#> error 4028

-- Defaults.
CREATE TABLE converted (a CHAR(3) DEFAULT 1.5, b INT DEFAULT 1.6, c DECIMAL(3,1) DEFAULT 1.26, d VARCHAR(3) DEFAULT X'41', e INT DEFAULT 0x10, f DOUBLE DEFAULT b'11', g DATE DEFAULT 20200101, h CHAR(3) DEFAULT 'a ');
SHOW CREATE TABLE converted;
#> Table: varchar, Create Table: varchar
#> | converted | CREATE TABLE `converted` (\n  `a` char(3) DEFAULT '1.5',\n  `b` int DEFAULT '2',\n  `c` decimal(3,1) DEFAULT '1.3',\n  `d` varchar(3) DEFAULT 'A',\n  `e` int DEFAULT '16',\n  `f` double DEFAULT '3',\n  `g` date DEFAULT '2020-01-01',\n  `h` char(3) DEFAULT 'a'\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE t (a INT DEFAULT NULL PRIMARY KEY);
#> error 1067
CREATE TABLE t (a ENUM('x', 'y') DEFAULT 2);
#> error 1067
CREATE TABLE t (a INT NOT NULL DEFAULT NULL);
#> error 1067
CREATE TABLE t (a TINYINT DEFAULT 200);
#> error 1067
CREATE TABLE t (a INT DEFAULT 'x');
#> error 1067
CREATE TABLE t (a CHAR(1) DEFAULT 'xy');
#> error 1067
CREATE TABLE t (a TEXT DEFAULT 'x');
#> error 1101
CREATE TABLE t (a DATE DEFAULT '0000-00-00');
#> error 1067
SET sql_mode = 'NO_ZERO_DATE';
CREATE TABLE zeroed (a TIMESTAMP DEFAULT 0);
SET sql_mode = DEFAULT;
CREATE TABLE t (a DATE DEFAULT NOW());
#> error 1067
CREATE TABLE t (a DATETIME(3) DEFAULT NOW());
#> error 1067
CREATE TABLE t (a INT ON UPDATE NOW());
#> error 1294
CREATE TABLE t (a INT PRIMARY KEY AUTO_INCREMENT DEFAULT 1);
#> error 1067
CREATE TABLE t (a INT DEFAULT (b + 1), b INT DEFAULT (1));
#> error 3767
CREATE TABLE t (a INT PRIMARY KEY AUTO_INCREMENT, b INT DEFAULT (a));
#> error 3768
CREATE TABLE t (a INT DEFAULT (c));
#> error 1054
CREATE TABLE t (a INT DEFAULT (@v));
#> error 3772
CREATE TABLE t (a INT DEFAULT ((SELECT 1)));
#> error 3769

-- Indexes: their names and their order.
CREATE TABLE keyed (a INT, b INT NOT NULL, c VARCHAR(20) NOT NULL, d TEXT, id INT AUTO_INCREMENT, KEY (a), KEY (a, b DESC) COMMENT 'two' INVISIBLE, UNIQUE (a), UNIQUE (c(5)), CONSTRAINT named UNIQUE (b), KEY (d(10)), KEY whole (c(20)), PRIMARY KEY (id)) AUTO_INCREMENT=7;
SHOW CREATE TABLE keyed;
#> Table: varchar, Create Table: varchar
#> | keyed | CREATE TABLE `keyed` (\n  `a` int DEFAULT NULL,\n  `b` int NOT NULL,\n  `c` varchar(20) NOT NULL,\n  `d` text,\n  `id` int NOT NULL AUTO_INCREMENT,\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `named` (`b`),\n  UNIQUE KEY `c` (`c`(5)),\n  UNIQUE KEY `a_3` (`a`),\n  KEY `a` (`a`),\n  KEY `a_2` (`a`,`b` DESC) COMMENT 'two' /*!80000 INVISIBLE */,\n  KEY `d` (`d`(10)),\n  KEY `whole` (`c`)\n) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
INSERT INTO keyed (b, c) VALUES (1, 'x');
#> affected 1, insert id 7
SELECT id FROM keyed;
#> id: int
#> | 7 |
CREATE TABLE t (a INT PRIMARY KEY, b INT PRIMARY KEY);
#> error 1068
CREATE TABLE t (a INT NULL PRIMARY KEY);
#> error 1171
CREATE TABLE t (a INT, KEY (b));
#> error 1072
CREATE TABLE t (a INT, KEY (a, a));
#> error 1060
CREATE TABLE t (a INT, KEY k (a), KEY K (a));
#> error 1061
CREATE TABLE t (a INT, KEY `primary` (a));
#> error 1280
CREATE TABLE t (a INT, KEY (a(2)));
#> error 1089
CREATE TABLE t (a CHAR(2), KEY (a(3)));
#> error 1089
CREATE TABLE t (a CHAR(2), KEY (a(0)));
#> error 1391
CREATE TABLE t (a CHAR(0), KEY (a));
#> error 1167
CREATE TABLE t (a TEXT, KEY (a));
#> error 1170
CREATE TABLE t (a VARCHAR(769), KEY (a));
#> error 1071
CREATE TABLE t (a VARCHAR(400), b VARCHAR(400), UNIQUE (a, b));
#> error 1071
CREATE TABLE t (a INT, PRIMARY KEY (a) INVISIBLE);
#> error 3522
CREATE TABLE t (a INT AUTO_INCREMENT);
#> error 1075
CREATE TABLE t (a INT, b INT AUTO_INCREMENT, KEY (a, b));
#> error 1075
CREATE TABLE t (a CHAR(1) AUTO_INCREMENT KEY);
#> error 1063
CREATE TABLE twice (a INT, KEY (a), KEY (a));

-- Expressions in a definition.
CREATE TABLE computed (a INT, s VARCHAR(9), b INT AS (a + 1) STORED NOT NULL, c VARCHAR(20) AS (CONCAT(s, 'x')), d INT DEFAULT (1 + 2), e INT INVISIBLE, CHECK (a > 0 AND d IN (3, 4) OR s LIKE 'a%' OR a NOT BETWEEN -5 AND 2), CONSTRAINT lax CHECK (CASE a WHEN 1 THEN -d ELSE CAST(s AS SIGNED) END <> a DIV 2 % 3) NOT ENFORCED);
SHOW CREATE TABLE computed;
#> Table: varchar, Create Table: varchar
#> | computed | CREATE TABLE `computed` (\n  `a` int DEFAULT NULL,\n  `s` varchar(9) DEFAULT NULL,\n  `b` int GENERATED ALWAYS AS ((`a` + 1)) STORED NOT NULL,\n  `c` varchar(20) GENERATED ALWAYS AS (concat(`s`,_utf8mb4'x')) VIRTUAL,\n  `d` int DEFAULT ((1 + 2)),\n  `e` int DEFAULT NULL /*!80023 INVISIBLE */,\n  CONSTRAINT `computed_chk_1` CHECK ((((`a` > 0) and (`d` in (3,4))) or (`s` like _utf8mb4'a%') or (`a` not between -(5) and 2))),\n  CONSTRAINT `lax` CHECK (((case `a` when 1 then -(`d`) else cast(`s` as signed) end) <> ((`a` DIV 2) % 3))) /*!80016 NOT ENFORCED */\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
INSERT INTO computed (a, s) VALUES (1, 'b');
#> affected 1
INSERT INTO computed (a, s) VALUES (0, 'b');
#> error 3819
SELECT * FROM computed;
#> a: int, s: varchar, b: int, c: varchar, d: int
#> | 1 | b | 2 | bx | 3 |
CREATE TABLE t (a INT AS (b), b INT AS (1));
#> error 3107
CREATE TABLE t (a INT AS (c));
#> error 1054
CREATE TABLE t (a DOUBLE AS (RAND()));
#> error 3763
CREATE TABLE t (a DATETIME AS (NOW()));
#> error 3763
CREATE TABLE t (a INT AS (@v));
#> error 3772
CREATE TABLE t (a INT AS (1) DEFAULT 2);
#> error 1221
CREATE TABLE t (a INT AS (1) PRIMARY KEY);
#> error 3106
CREATE TABLE t (a INT PRIMARY KEY AUTO_INCREMENT, b INT AS (a));
#> error 3109
CREATE TABLE t (a INT, b INT CHECK (a > 0));
#> error 3813
CREATE TABLE t (a INT, CHECK (c > 0));
#> error 3820
CREATE TABLE t (a INT, CHECK (a));
#> error 3812
CREATE TABLE t (a INT, CHECK (a > RAND()));
#> error 3814
CREATE TABLE t (a INT, CHECK (a > @v));
#> error 3816
CREATE TABLE t (a INT, CHECK (a > (SELECT 1)));
#> error 3815
CREATE TABLE t (a INT, CHECK (SUM(a) > 1));
#> error 1111
CREATE TABLE t (a INT PRIMARY KEY AUTO_INCREMENT, CHECK (a > 0));
#> error 3818
CREATE TABLE t (a INT, CONSTRAINT lax CHECK (a > 0));
#> error 3822

-- LIKE and AS SELECT.
CREATE TABLE twin LIKE keyed;
SHOW CREATE TABLE twin;
#> Table: varchar, Create Table: varchar
#> | twin | CREATE TABLE `twin` (\n  `a` int DEFAULT NULL,\n  `b` int NOT NULL,\n  `c` varchar(20) NOT NULL,\n  `d` text,\n  `id` int NOT NULL AUTO_INCREMENT,\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `named` (`b`),\n  UNIQUE KEY `c` (`c`(5)),\n  UNIQUE KEY `a_3` (`a`),\n  KEY `a` (`a`),\n  KEY `a_2` (`a`,`b` DESC) COMMENT 'two' /*!80000 INVISIBLE */,\n  KEY `d` (`d`(10)),\n  KEY `whole` (`c`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE computed_twin LIKE computed;
SHOW CREATE TABLE computed_twin;
#> Table: varchar, Create Table: varchar
#> | computed_twin | CREATE TABLE `computed_twin` (\n  `a` int DEFAULT NULL,\n  `s` varchar(9) DEFAULT NULL,\n  `b` int GENERATED ALWAYS AS ((`a` + 1)) STORED NOT NULL,\n  `c` varchar(20) GENERATED ALWAYS AS (concat(`s`,_utf8mb4'x')) VIRTUAL,\n  `d` int DEFAULT ((1 + 2)),\n  `e` int DEFAULT NULL /*!80023 INVISIBLE */,\n  CONSTRAINT `computed_twin_chk_1` CHECK ((((`a` > 0) and (`d` in (3,4))) or (`s` like _utf8mb4'a%') or (`a` not between -(5) and 2))),\n  CONSTRAINT `computed_twin_chk_2` CHECK (((case `a` when 1 then -(`d`) else cast(`s` as signed) end) <> ((`a` DIV 2) % 3))) /*!80016 NOT ENFORCED */\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE TABLE t LIKE nothing;
#> error 1146
CREATE TABLE copied AS SELECT id, c, a, b + 1 AS next, 'abc' AS word, 1.50 AS price, 7 AS seven, NULL AS nothing FROM keyed;
#> affected 1
SHOW CREATE TABLE copied;
#> Table: varchar, Create Table: varchar
#> | copied | CREATE TABLE `copied` (\n  `id` int NOT NULL DEFAULT '0',\n  `c` varchar(20) NOT NULL,\n  `a` int DEFAULT NULL,\n  `next` bigint NOT NULL DEFAULT '0',\n  `word` varchar(3) NOT NULL DEFAULT '',\n  `price` decimal(3,2) NOT NULL DEFAULT '0.00',\n  `seven` int NOT NULL DEFAULT '0',\n  `nothing` varbinary(0) DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SELECT * FROM copied;
#> id: int, c: varchar, a: int, next: bigint, word: varchar, price: decimal, seven: int, nothing: varchar
#> | 7 | x | NULL | 2 | abc | 1.50 | 7 | NULL |
CREATE TABLE merged (extra INT DEFAULT 9, c CHAR(3), PRIMARY KEY (b)) SELECT b, c FROM keyed;
#> affected 1
SHOW CREATE TABLE merged;
#> Table: varchar, Create Table: varchar
#> | merged | CREATE TABLE `merged` (\n  `extra` int DEFAULT '9',\n  `b` int NOT NULL,\n  `c` char(3) DEFAULT NULL,\n  PRIMARY KEY (`b`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SELECT * FROM merged;
#> extra: int, b: int, c: char
#> | 9 | 1 | x |
CREATE TABLE t (PRIMARY KEY (a)) SELECT 1 AS a UNION ALL SELECT 1;
#> error 1062
SELECT * FROM t;
#> error 1146
CREATE TABLE t SELECT 1 AS a, 2 AS a;
#> error 1060

-- TRUNCATE, RENAME and DROP.
TRUNCATE keyed;
INSERT INTO keyed (b, c) VALUES (1, 'x');
#> affected 1, insert id 1
SELECT id FROM keyed;
#> id: int
#> | 1 |
TRUNCATE nothing;
#> error 1146
RENAME TABLE copied TO spare, merged TO copied, spare TO merged;
SELECT * FROM copied;
#> extra: int, b: int, c: char
#> | 9 | 1 | x |
RENAME TABLE copied TO spare, merged TO keyed;
#> error 1050
RENAME TABLE nothing TO spare;
#> error 1146
RENAME TABLE copied TO nowhere.copied;
#> error 1049
RENAME TABLE computed TO renamed;
SHOW CREATE TABLE renamed;
#> Table: varchar, Create Table: varchar
#> | renamed | CREATE TABLE `renamed` (\n  `a` int DEFAULT NULL,\n  `s` varchar(9) DEFAULT NULL,\n  `b` int GENERATED ALWAYS AS ((`a` + 1)) STORED NOT NULL,\n  `c` varchar(20) GENERATED ALWAYS AS (concat(`s`,_utf8mb4'x')) VIRTUAL,\n  `d` int DEFAULT ((1 + 2)),\n  `e` int DEFAULT NULL /*!80023 INVISIBLE */,\n  CONSTRAINT `lax` CHECK (((case `a` when 1 then -(`d`) else cast(`s` as signed) end) <> ((`a` DIV 2) % 3))) /*!80016 NOT ENFORCED */,\n  CONSTRAINT `renamed_chk_1` CHECK ((((`a` > 0) and (`d` in (3,4))) or (`s` like _utf8mb4'a%') or (`a` not between -(5) and 2)))\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
DROP TABLE copied, nothing, neither;
#> error 1051
DROP TABLE copied, copied;
#> error 1066
DROP TABLE IF EXISTS copied, nothing;
SHOW TABLES;
#> Tables_in_test: varchar
#> | computed_twin |
#> | converted |
#> | exact |
#> | keyed |
#> | latin |
#> | merged |
#> | numbers |
#> | renamed |
#> | strings |
#> | times |
#> | twice |
#> | twin |
#> | zeroed |
