#include "readings.h"

#define HEAD "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n"
#define ONE(type) "@relation r\n@attribute x " type "\n@data\n"
#define XC "x:numeric,c:nominal*"

static const Reading READINGS[] = {
    {"no-rows", HEAD, XC},
    {"line-ends", "@relation r\r@attribute x real\r\n@data\r1\r\n2\n3", "x:numeric|1|2|3"},
    {"any-extension", HEAD "1,a\n", XC "|1,a", .name = "data.txt"},
    {"no-relation", "@attribute x numeric\n@data\n", NULL,
     ":1: An ARFF file must begin with @relation"},
    {"no-data", "@relation r\n@attribute x numeric\n1\n", NULL, ":3: @attribute or @data"},
    {"letter-case", "@RELATION r\n@Attribute a REAL\n@attribute A {a,A}\n@DATA\n1,A\n",
     "a:numeric,A:nominal*|1,A"},
    {"name-twice", "@relation r\n@attribute a real\n@attribute a real\n@data\n", NULL,
     ":3: The attribute “a” is declared twice"},
    {"label-twice", ONE("{a,a}"), NULL, ":2: The attribute “x” declares the label “a” twice"},
    {"comments", "% top\n" ONE("string") "% none\n50%off\n'50%off'\n", "x:string|50|50%off"},
    {"separators", HEAD "1,,a\n2\t b,\n3 a\n", XC "|1,a|2,b|3,a"},
    {"labels-by-spaces", ONE("{x y,z}") "y\n", "x:nominal|y"},
    {"surplus-value", HEAD "1,a\n1,a,5\n", NULL, ":6: The line has more than 2 values"},
    {"short-row", HEAD "1\n2,a\n", NULL, ":5: The line has 1 of 2 values"},
    {"quotes", ONE("string") "'a, {b}'\n\"it's\"\n", "x:string|a, {b}|it's"},
    {"doubled-quote", ONE("string") "'it''s'\n", NULL, ":4: A quote"},
    {"bare-quote", ONE("string") "O'Neil\n", NULL, ":4: A quote"},
    {"open-quote", ONE("string") "'abc\ndef'\n", NULL, ":4: A quote"},
    {"escapes", ONE("string") "'\\n\\r\\t\\\\\\'\\\"\\%\\101\\q'\n", "x:string|\n\r\t\\'\"%Aq"},
    {"missing", ONE("string") "?\n'?'\n''\n", "x:string|?|'?'|"},
    {"numbers", ONE("integer [1,10]") "1e3\n.5\n+2\n'7'\n-Infinity\n0x1p3\n3d\nNaN\n",
     "x:numeric|1000|0.5|2|7|-inf|8|3|?"},
    {"not-a-number", HEAD "1.2.3,a\n", NULL, ":5: “1.2.3” is not a number"},
    {"tight-labels", "@relation r\n@attribute x{a}\n@attribute y {}\n@data\na,?\n",
     "x:nominal,y:nominal*|a,?"},
    {"labels-on-two-lines", ONE("{a,\nb}"), NULL, ":2: The list of labels must end"},
    {"undeclared-label", HEAD "1,A\n", NULL, ":5: “A” is not among the declared labels of “c”"},
    {"date-by-default", ONE("date") "2001-4-3T12:12:12\n", "x:date|2001-04-03 12:12:12"},
    {"date-in-words", ONE("date \"d MMM yyyy 'at' h:mm a Z\"") "'3 Apr 2001 at 1:05 PM +0200'\n",
     "x:date|2001-04-03 11:05:00"},
    {"date-without-gaps", ONE("date yyyyMMdd") "20010403\n", "x:date|2001-04-03"},
    {"february-30", ONE("date yyyy-MM-dd") "2001-02-30\n", NULL, ":4: “2001-02-30” is not a date"},
    {"relational",
     "@relation r\n@attribute bag relational\n@attribute v real\n@end bag\n@attribute y "
     "real\n@data\n'1\\n2',3\n",
     "bag:string,y:numeric|1\n2,3", "is kept as text"},
    {"sparse-and-dense", HEAD "{1 b}\n2,b\n{}\n{0 ?}\n", XC "|0,b|2,b|0,a|?,a"},
    {"dense-and-sparse", HEAD "2,b\n{0 3}\n", XC "|2,b|3,a"},
    {"omitted-date-and-string",
     "@relation r\n@attribute d date\n@attribute s string\n@data\n{1 x}\n{}\n",
     "d:date,s:string|1970-01-01,x|1970-01-01,"},
    {"sparse-disorder", HEAD "{1 b,0 2}\n", NULL, ":5: The index 0 follows 1"},
    {"sparse-beyond", HEAD "{2 1}\n", NULL, ":5: The index 2 is not from 0 to 1"},
    {"weights", HEAD "1,a,{2.5}\n{0 1} {0}\n", XC "|1,a{2.5}|1,a{0}"},
    {"negative-weight", HEAD "1,a,{-1}\n", NULL, ":5: The row’s weight “-1”"},
    {"attribute-weight", ONE("numeric {2}") "1\n", "x:numeric|1"},
    {0},
};

ADIT_SUITE(add_arff)
{
    test_add_readings("arff", "t.arff", READINGS);
}
