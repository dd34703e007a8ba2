-- What the expressions of an insert can read.

CREATE TABLE box (w INT NOT NULL DEFAULT 2, h DECIMAL(4, 1), area DECIMAL(8, 2), n INT NOT NULL);
INSERT INTO box VALUES (3, 1.26, w * h, n + 1), (h IS NULL, w, DEFAULT, area IS NULL);
#> affected 2
INSERT INTO box SET area = w * 10, w = 7, n = (SELECT w + 1);
#> affected 1
SELECT * FROM box ORDER BY w;
#> w: int, h: decimal, area: decimal, n: int
#> | 1 | 1.0 | NULL | 1 |
#> | 3 | 1.3 | 3.90 | 1 |
#> | 7 | NULL | 20.00 | 8 |

CREATE TABLE total (k INT PRIMARY KEY, amount INT, label VARCHAR(9));
CREATE TABLE sale (item INT, price DECIMAL(5, 2), buyer VARCHAR(9));
INSERT INTO sale VALUES (1, 1.40, 'ann'), (1, 2.40, 'bo'), (2, 5, 'cy'), (1, 0.40, NULL);
#> affected 4
INSERT INTO total (k, amount) SELECT item, price FROM sale ORDER BY price DESC
ON DUPLICATE KEY UPDATE amount = amount + price * 10, label = COALESCE(buyer, label);
#> affected 6
INSERT INTO total (k) SELECT item FROM (SELECT item, COUNT(*) AS c FROM sale GROUP BY item) s
ON DUPLICATE KEY UPDATE amount = amount * s.c;
#> affected 2
INSERT INTO total (k, amount) VALUES (2, k * 3) ON DUPLICATE KEY UPDATE label = VALUES(amount);
#> affected 2
SELECT * FROM total ORDER BY k;
#> k: int, amount: int, label: varchar
#> | 1 | 60 | ann |
#> | 2 | 5 | 6 |
