// DuckDB's SQL. It also covers syntax that Skein cannot run, so that the tree builders can refuse it by name; the
// inside of such syntax is often just a `group`. Lists and chains are loops, never recursion, and the grammar is written
// for SLL prediction.
parser grammar SqlParser;

options { tokenVocab = SqlLexer; }

script: statement? (';' statement?)* EOF;

statement
    : SHOW TABLES                                                                                   # showTables
    | query                                                                                         # queryStatement
    | CREATE (OR REPLACE)? temporary=(TEMP | TEMPORARY)? VIEW (IF NOT EXISTS)? qualifiedName names? AS query # createView
    | CREATE (OR REPLACE)? temporary=(TEMP | TEMPORARY)? TABLE (IF NOT EXISTS)? qualifiedName
      ('(' tableElement (',' tableElement)* ','? ')' | names? AS query (WITH NO? DATA)?)            # createTable
    | CREATE (OR REPLACE)? temporary=(TEMP | TEMPORARY)? (MACRO | FUNCTION) (IF NOT EXISTS)? qualifiedName
      macro (',' macro)*                                                                            # createMacro
    | DROP (VIEW | TABLE | (MACRO | FUNCTION) TABLE?) (IF EXISTS)? qualifiedName (CASCADE | RESTRICT)? # drop
    | with? INSERT (OR (REPLACE | IGNORE))? INTO qualifiedName (AS name)? (BY (NAME | POSITION))? names?
      (query | DEFAULT VALUES) ((ON CONFLICT | RETURNING) rest)?                                    # insert
    | PREPARE name AS statement                                                                     # prepare
    | EXECUTE name ('(' arguments? ')')?                                                            # execute
    | DEALLOCATE PREPARE? name                                                                      # deallocate
    | EXPLAIN (ANALYZE | '(' explainOption (',' explainOption)* ')')? statement                     # explain
    | SET scope=WORD? name (EQUAL | TO) (DEFAULT | ON | ASC | DESC | expression)                               # set
    | SET TIME ZONE expression                                                                      # setTimeZone
    | RESET scope=WORD? name                                                                        # reset
    | CREATE (OR REPLACE)? (TEMP | TEMPORARY)? kind=(UNIQUE | WORD | UNKNOWN | RECURSIVE) rest      # otherStatement
    | DROP kind=(WORD | TEMP | TEMPORARY) rest                                                      # otherStatement
    | with? verb=WORD rest                                                                          # otherStatement
    | (ANALYZE | SHOW) rest                                                                         # otherStatement
    ;

tableElement: constraint | alias (type columnOption* | type? (WORD WORD)? AS group WORD?);

columnOption: NOT? NULL | DEFAULT value | COLLATE qualifiedName | USING WORD name | constraint;

constraint
    : (CONSTRAINT name)?
      ( (PRIMARY KEY | UNIQUE) names?
      | CHECK '(' expression ')'
      | (FOREIGN KEY names)? REFERENCES qualifiedName names?
      )
    ;

macro: '(' (macroParameter (',' macroParameter)* ','?)? ')' AS (TABLE query | expression);

macroParameter: name type? (ASSIGN expression)?;

explainOption: (ANALYZE | name) (name | string | TRUE | FALSE)?;

rest: ~';'*;

group: '(' (group | ~('(' | ')' | ';'))* ')';

// Queries

query: with? union orderBy? (limit offset? | offset limit?)?;

with: WITH RECURSIVE? commonTable (',' commonTable)* ','?;

commonTable: alias names? (USING KEY group)? AS (NOT? MATERIALIZED)? '(' query ')';

union: intersection (setOperator intersection)*;

setOperator: (UNION | EXCEPT) (ALL | DISTINCT)? (BY NAME)?;

intersection: simpleQuery (intersectOperator simpleQuery)*;

intersectOperator: INTERSECT (ALL | DISTINCT)?;

simpleQuery
    : (selectList from? | from selectList?) where? groupBy? having? laterClause*                    # select
    | values                                                                                        # valuesQuery
    | TABLE qualifiedName                                                                           # tableQuery
    | '(' query ')'                                                                                 # nestedQuery
    | (DESCRIBE | DESC | SHOW | SUMMARIZE) (qualifiedName | string | query)                         # description
    | (PIVOT | PIVOT_WIDER) joined (ON pivotColumn (',' pivotColumn)* ','?)? (USING aliasedList)? pivotGroups? # pivotQuery
    | (UNPIVOT | PIVOT_LONGER) joined ON aliasedList (INTO NAME alias (VALUE | VALUES) nameList)?   # unpivotQuery
    ;

selectList: SELECT (ALL | DISTINCT (ON '(' expressions ')')?)? selectItem (',' selectItem)* ','?;

selectItem
    : alias ':' expression
    | expression (AS (label | string) | name)?
    ;

from: FROM joined (',' joined)* ','?;

where: WHERE expression;

groupBy: GROUP BY (ALL | groupKey (',' groupKey)* ','?);

groupKey: '(' ')' | GROUPING SETS '(' groupKey (',' groupKey)* ','? ')' | expression;

having: HAVING expression;

laterClause
    : WINDOW namedWindow (',' namedWindow)*
    | QUALIFY expression
    | USING SAMPLE sample
    ;

sample
    : (name? '(' sampleSize ')' | sampleSize ('(' name (',' seed=NUMBER)? ')')?) (REPEATABLE '(' seed=NUMBER ')')?
    ;

sampleSize: NUMBER (percent=('%' | PERCENT) | ROWS)?;

values: VALUES valuesRow (',' valuesRow)* ','?;

valuesRow: '(' expressions ')';

orderBy: ORDER BY sortItem (',' sortItem)* ','?;

sortItem: (ALL | expression) (ASC | DESC)? (NULLS (FIRST | LAST))?;

limit
    : LIMIT (ALL | expression percent=('%' | PERCENT)?)
    | FETCH (FIRST | NEXT) value? (ROW | ROWS) (ONLY | WITH TIES)
    ;

offset: OFFSET expression (ROW | ROWS)?;

// PIVOT and UNPIVOT

pivotColumn: value pivotValues | expression;

pivotValues: IN '(' (query | aliasedList) ')';

pivotGroups: GROUP BY nameList;

pivotSuffix
    : PIVOT '(' aliasedList FOR (value pivotValues)+ pivotGroups? ')'
    | UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' nameList FOR nameList IN '(' aliasedList ')' ')'
    ;

aliasedList: selectItem (',' selectItem)* ','?;

nameList: names | alias (',' alias)* ','?;

// FROM clauses

joined: table join*;

join
    : (CROSS | POSITIONAL) JOIN table
    | NATURAL joinType? JOIN table
    | ASOF? joinType? JOIN (BY group)? joined (ON expression | USING names | nearest)
    | pivotSuffix tableAlias?
    ;

nearest: WORD? NEAREST NUMBER? BY WORD expression;

joinType: INNER | (LEFT | RIGHT | FULL) OUTER? | LEFT? (SEMI | ANTI);

table: (alias ':')? LATERAL? source (WITH ORDINALITY)? tableAlias? (AT group)? (TABLESAMPLE sample)?;

source
    : qualifiedName                                                                                 # namedSource
    | string                                                                                        # fileSource
    | (name '.')* functionName '(' arguments? ')'                                                   # functionSource
    | values                                                                                        # valuesSource
    | '(' query ')'                                                                                 # querySource
    | '(' joined ')'                                                                                # joinedSource
    ;

tableAlias: (AS alias | name) names?;

// Expressions, from the loosest operator to the tightest

expressions: expression (',' expression)* ','?;

expression: conjunction (OR conjunction)*;

conjunction: predicate (AND predicate)*;

predicate
    : value                                                                                         # plainValue
    | predicate NOT? BETWEEN SYMMETRIC? value AND value                                             # between
    | predicate NOT? IN ('(' query ')' | '(' expressions ')' | value)                               # in
    | predicate NOT? (LIKE | ILIKE | GLOB | SIMILAR TO) value (ESCAPE value)?                       # like
    | predicate (comparator | matcher) (ANY | SOME | ALL) '(' (query | expression) ')'              # quantified
    | predicate comparator predicate                                                                # comparison
    | predicate IS NOT? DISTINCT FROM predicate                                                     # isDistinct
    | predicate (IS NOT? (NULL | UNKNOWN) | ISNULL | NOTNULL | NOT NULL)                            # isNull
    | predicate IS NOT? (TRUE | FALSE)                                                              # isTruth
    | NOT predicate                                                                                 # not
    ;

matcher: NOT? (LIKE | ILIKE) | OPERATOR;

comparator: EQUAL | NOT_EQUAL | '<' | '<=' | '>' | '>=';

value
    : primary                                                                                       # plainPrimary
    | value '::' type                                                                               # postfixCast
    | value '[' (expression | expression? ':' (expression | '-')? (':' expression?)?) ']'           # subscript
    | value '.' label ('(' arguments? ')')?                                                         # member
    | value '.' star                                                                                # qualifiedStar
    | operator=('+' | '-') value                                                                    # prefix
    | value COLLATE name                                                                            # collate
    | value AT TIME ZONE value                                                                      # atTimeZone
    | value '!'                                                                                     # factorial
    | value operator=POWER value                                                                    # infix
    | value operator=('*' | DIVIDE | '%') value                                                     # infix
    | value operator=('+' | '-') value                                                              # infix
    | value operator=OPERATOR value                                                                 # infix
    | operator=OPERATOR value                                                                       # prefix
    ;

primary
    : NUMBER                                                                                        # number
    | string                                                                                        # text
    | (TRUE | FALSE | NULL)                                                                         # keywordLiteral
    | INTERVAL (NUMBER | '-' NUMBER | string | '(' expression ')') intervalUnit?                    # interval
    | (WORD | TIME) zone? string                                                                    # typedLiteral
    | (CAST | TRY_CAST) '(' expression AS type ')'                                                  # cast
    | CASE operand=expression? branch+ (ELSE otherwise=expression)? END                             # case
    | EXISTS '(' query ')'                                                                          # exists
    | EXTRACT '(' (name | string) FROM expression ')'                                               # extract
    | POSITION '(' (value IN value | expressions) ')'                                               # position
    | SUBSTRING '(' expressions (FROM first=expression)? (FOR length=expression)? ')'               # substring
    | TRIM '(' side=(BOTH | LEADING | TRAILING)? (FROM | expression FROM)? expressions ')'          # trim
    | functionName '(' (DISTINCT | ALL)? arguments? orderBy? nullTreatment? ')' callSuffix          # call
    | name                                                                                          # column
    | '*'? COLUMNS '(' argument ')'                                                                 # columns
    | star                                                                                          # bareStar
    | '(' query ')'                                                                                 # subquery
    | '(' expressions ')'                                                                           # parenthesized
    | ARRAY '(' query ')'                                                                         # arrayQuery
    | OVERLAY '(' (expression PLACING expression FROM expression (FOR expression)? | expressions) ')' # overlay
    | ARRAY? '[' (expressions (FOR name (',' name)* IN expression (IF expression)?)?)? ']'          # list
    | WORD? '{' (expression ':' expression (',' expression ':' expression)* ','?)? '}'              # struct
    | (PARAMETER | COLUMN_NUMBER | DEFAULT)                                                         # otherPrimary
    ;

intervalUnit: TIME_UNIT ('(' NUMBER ')')? (TO TIME_UNIT)?;

branch: WHEN expression THEN expression;

arguments: argument (',' argument)* ','?;

argument: (label ASSIGN | LAMBDA name (',' name)* ':')? expression;

nullTreatment: (IGNORE | RESPECT) NULLS;

callSuffix: (WITHIN GROUP '(' orderBy ')')? (FILTER '(' WHERE? expression ')')? EXPORT_STATE? (OVER (name | window))?;

namedWindow: name AS window;

window: '(' name? (PARTITION BY expression (',' expression)*)? orderBy? frame? ')';

frame
    : unit=(ROWS | RANGE | GROUPS) (BETWEEN frameBound AND frameBound | frameBound)
      (EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS))?
    ;

frameBound: CURRENT ROW | (UNBOUNDED | expression) (PRECEDING | FOLLOWING);

star
    : '*'
      (EXCLUDE (qualifiedName | '(' qualifiedName (',' qualifiedName)* ','? ')'))?
      (REPLACE (replacement | '(' replacement (',' replacement)* ','? ')'))?
      (RENAME (renaming | '(' renaming (',' renaming)* ','? ')'))?
    ;

replacement: expression AS name;

renaming: qualifiedName AS name;

type: typeName ('(' memberType (',' memberType)* ','? ')' | group)? zone? (dimension+ | ARRAY dimension?)?;

dimension: '[' NUMBER? ']';

memberType: type | alias type;

typeName: INTERVAL TIME_UNIT? | UNION | name (PRECISION | VARYING)?;

zone: (WITH | WITHOUT) TIME ZONE;

// Names

string: STRING | ESCAPED_STRING | DOLLAR_STRING;

qualifiedName: name ('.' label)*;

names: '(' alias (',' alias)* ','? ')';

alias: name | string;

name: WORD | QUOTED_WORD | unreservedKeyword | columnKeyword;

functionName: WORD | QUOTED_WORD | unreservedKeyword | LEFT | RIGHT | GLOB;

// After AS or a dot, any word is a name.
label: name | reservedKeyword;

unreservedKeyword
    : PLACING
    | VALUE
    | PIVOT_LONGER | PIVOT_WIDER
    | CHECK | CONSTRAINT | FOREIGN | PRIMARY | REFERENCES | RETURNING | UNIQUE
    | CONFLICT | DATA | DEALLOCATE | EXECUTE | FUNCTION | INSERT | MACRO | NO | PREPARE
    | CASCADE | DROP | ESCAPE | EXCLUDE | EXPLAIN | EXPORT_STATE | FILTER | FIRST | GROUPING | IF | IGNORE
    | INCLUDE | KEY | LAST | MATERIALIZED | NAME | NEAREST | NEXT | NULLS | ORDINALITY | OVER | PERCENT | PRECISION
    | RECURSIVE | RENAME | REPEATABLE | REPLACE | RESET | RESPECT | RESTRICT | ROW | ROWS | SAMPLE | SET | SETS
    | CURRENT | FOLLOWING | GROUPS | OTHERS | PARTITION | PRECEDING | RANGE | UNBOUNDED
    | TABLES | TEMP | TEMPORARY | TIES | TIME | TIME_UNIT | UNKNOWN | VARYING | VIEW | WITHIN | WITHOUT | ZONE
    ;

// A name of anything but a function.
columnKeyword
    : BETWEEN | COLUMNS | EXISTS | EXTRACT | INTERVAL | OVERLAY | POSITION | SUBSTRING | TRIM | TRY_CAST
    | VALUES
    ;

reservedKeyword
    : ALL | ANALYZE | AND | ANTI | ANY | ARRAY | AS | ASC | ASOF | AT | BOTH | BY | CASE | CAST | COLLATE | CREATE | CROSS
    | DEFAULT | DESC | DESCRIBE | DISTINCT | ELSE | END | EXCEPT | FALSE | FETCH | FOR | FROM | FULL | GLOB | GROUP
    | HAVING | ILIKE | IN | INNER | INTERSECT | INTO | IS | ISNULL | JOIN | LAMBDA | LATERAL | LEADING | LEFT | LIKE
    | LIMIT | NATURAL | NOT | NOTNULL | NULL | OFFSET | ON | ONLY | OR | ORDER | OUTER | PIVOT | POSITIONAL | QUALIFY
    | RIGHT | SELECT | SEMI | SHOW | SIMILAR | SOME | SUMMARIZE | SYMMETRIC | TABLE | TABLESAMPLE | THEN | TO
    | TRAILING | TRUE | UNION | UNPIVOT | USING | WHEN | WHERE | WINDOW | WITH
    ;
