-- An invented agent's database, in SQL that SQLite and PostgreSQL both take.
CREATE TABLE messages (id INTEGER PRIMARY KEY, session TEXT, body TEXT);
CREATE TABLE facts (id INTEGER PRIMARY KEY, session TEXT, is_summary BOOLEAN, body TEXT);
CREATE TABLE sources (fact INTEGER, message INTEGER, other_fact INTEGER);

INSERT INTO messages VALUES (1, 'monday', 'The staging database listens on port 5433.');
INSERT INTO facts VALUES
  (1, 'monday', FALSE, 'Staging uses port 5433'),
  (2, 'monday', FALSE, 'Deploys are frozen on Fridays'),
  (3, 'tuesday', TRUE, 'Staging is on port 5433');
-- Message 2 was deleted, and fact 2 still cites it.
INSERT INTO sources VALUES (1, 1, NULL), (2, 2, NULL), (3, NULL, 1);
