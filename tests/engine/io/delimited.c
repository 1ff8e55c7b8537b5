/* Tables as people save them. */
#include "readings.h"

#include <string.h>

#define ROWS "1.5,20,a\n2.25,30,b\n4,1250,a\n"
#define FILE_TEXT "x,y,c\n" ROWS
#define CLEAN "x:numeric,y:numeric,c:nominal*|1.5,20,a|2.25,30,b|4,1250,a"

static const Reading LAYOUTS[] = {
    {"clean", FILE_TEXT, CLEAN},
    {"line-ends", "x,y,c\r1.5,20,a\r\n2.25,30,b\n4,1250,a", CLEAN},
    {"semicolons", "x;y;c\n1,5;20;a\n2,25;30;b\n4;1.250;a\n", CLEAN},
    {"bars", "x|y|c\n1.5|20|a\n2.25|30|b\n4|1,250|a\n", CLEAN},
    {"aligned", "x       y  c\n1.5    20  a\n2.25   30  b\n4    1250  a\n", CLEAN},
    {"stated-separator", "sep=;\nx;y;c\n1.5;20;a\n2.25;30;b\n4;1250;a\n", CLEAN},
    {"padded", " x , y , c\n 1.5 , 20 , a \n2.25,\t30, \"b\" \n4,1250,a\n", CLEAN},
    {"all-quoted",
     "\"x\",\"y\",\"c\"\n\"1,5\",\"20\",\"a\"\n\"2,25\",\"30\",\"b\"\n\"4\",\"1 250\",\"a\"\n",
     CLEAN},
    {"empty-rows", "\n,,\nx,y,c\n\n1.5,20,a\n,,\n2.25,30,b\n  \n4,1250,a\n\n", CLEAN},
    {"empty-columns", ",x,y,,c,\n,1.5,20,,a,\n,2.25,30,,b,\n,4,1250,,a,\n", CLEAN},
    {"title", "Harvest of 2024\n\n" FILE_TEXT, CLEAN, "lines above the table, from “Harvest"},
    {"padded-title", "Harvest,,\n" FILE_TEXT, CLEAN, "lines above"},
    {"comments", "# made by a logger\n# version 2\n" FILE_TEXT, CLEAN, "lines above"},
    {"total", FILE_TEXT "Total,1300,\n", CLEAN, "lines below the table, from “Total"},
    {"notes", FILE_TEXT "\nSource: our own count\n", CLEAN, "lines below"},
    {"markdown",
     "| x | y | c |\n|---|--:|---|\n| 1.5 | 20 | a |\n| 2.25 | 30 | b |\n| 4 | 1250 | a |\n", CLEAN,
     "part of the names"},
    {"fenced", "```csv\n" FILE_TEXT "```\n", CLEAN, "lines below"},
    {"units", "x,y\nkg,m\n1,2\n3,4\n", "x kg:numeric,y m:numeric|1,2|3,4", "part of the names"},
    {"dashes-for-units", "x,y,c\n-,-,\n" ROWS, CLEAN, "part of the names"},
    {"words-in-the-first-row", "c,x,y\na,few,many\nb,1,1\nb,1,1\nb,1,1\n",
     "c:nominal,x:nominal,y:nominal*|a,few,many|b,1,1|b,1,1|b,1,1", "row 1 holds “few”"},
    {"gaps-in-the-first-row", "Ann,,\nBob,3,4\nCy,6,7\nDi,9,1\n",
     "column 1:string,column 2:numeric,column 3:numeric|Ann,?,?|Bob,3,4|Cy,6,7|Di,9,1"},
    {"told-layout", "9,9,9\nx,y,c\n" ROWS "7,7,b\n", CLEAN, NULL, "skip=1 footer=1"},
    {"told-no-header", "a,b\nc,d\n", "column 1:nominal,column 2:nominal*|a,b|c,d", NULL,
     "header=no"},
    {"years-as-names", "land,2020,2021\nHR,1.5,2\nGR,3,4.5\nSI,1,1\nIT,2,7\n",
     "land:string,2020:numeric,2021:numeric|HR,1.5,2|GR,3,4.5|SI,1,1|IT,2,7"},
    {"quoted-numbers-as-names", "\"7\",\"3\"\n0,1\n1,1\n", "7:numeric,3:numeric|0,1|1,1"},
    {"only-a-header", "x,y\n", "x:numeric,y:numeric"},
    {"one-column", "price\n1,5\n2,25\n", "price:numeric|1.5|2.25"},
    {"same-names", "x,x,\n1,2,3\n", "x:numeric,x (2):numeric,column 3:numeric|1,2,3"},
    {"frame-index", ",x\n0,5\n1,7\n", "column 1:numeric^,x:numeric|0,5|1,7"},
    {"quoting", "s,n\n\"a,\"\"b\"\"\nc\",1\nO'Neil 5\",2\n\"Big\" Joe,3\n'x,4\n",
     "s:string,n:numeric|a,\"b\"\nc,1|O'Neil 5\",2|\"Big\" Joe,3|'x,4"},
    {"open-quote", FILE_TEXT "5,6,\"a\n7,8,b\n", NULL, "t.csv:5: A quote opens here"},
    {"long-row", FILE_TEXT "5,5,6,a\n", NULL, "t.csv:5: The line has more than 3 values"},
    {"short-row", "x,y\n1,2\n3\n4,5\n", "x:numeric,y:numeric|1,2|3,?|4,5", "the first on line 3"},
    {"cut-off", FILE_TEXT "5,6", NULL,
     "t.csv:5: The line has 2 of 3 values; the file looks cut off"},
    {"empty", "", NULL, "The file is empty"},
    {"old-excel", "\xd0\xcf\x11\xe0", NULL, "save it as xlsx"},
    {0},
};

static const Reading CELLS[] = {
    {"missing", "x,c\n?,a\nNA,\n,NA\n#N/A,a\n-,a\n1,?\n",
     "x:numeric,c:nominal*|?,a|?,?|?,?|?,a|?,a|1,?"},
    {"thousands", "x\tn\n1,234,567.5\t1\n1'000\t2\n(12)\t3\n−3\t4\n",
     "x:numeric,n:numeric|1234567.5,1|1000,2|-12,3|-3,4"},
    {"units", "x,n\n5%,1\n7.5%,2\n", "x:numeric,n:numeric|5,1|7.5,2", "without their unit “%”"},
    {"doubtful-mark", "x;n\n1,234;1\n", "x:numeric,n:numeric|1.234,1", "set “decimal”"},
    {"told-mark", "x;n\n1,234;1\n", "x:numeric,n:numeric|1234,1", NULL, "decimal=point"},
    {"iso-dates", "d,n\n2024-03-01,1\n2024-03-01T10:30:00+02:00,2\n",
     "d:date,n:numeric|2024-03-01,1|2024-03-01 08:30:00,2"},
    {"day-first", "d,n\n01/02/2024,1\n13/02/2024,2\n",
     "d:date,n:numeric|2024-02-01,1|2024-02-13,2"},
    {"month-first", "d,n\n01/02/2024,1\n02/13/2024 2:05 PM,2\n",
     "d:date,n:numeric|2024-01-02,1|2024-02-13 14:05:00,2"},
    {"croatian-dates", "d;n\n1.2.2024.;1\n3.4.2024.;2\n",
     "d:date,n:numeric|2024-02-01,1|2024-04-03,2"},
    {"doubtful-dates", "d,n\n01/02/2024,1\n02/02/2024,2\n",
     "d:date,n:numeric|2024-02-01,1|2024-02-02,2", "set “dates”"},
    {"told-dates", "d,n\n01/02/2024,1\n", "d:date,n:numeric|2024-01-02,1", NULL,
     "dates=month-first"},
    {"stray-text", "x,n\n1,1\n2,2\nfew,3\n2,4\n", "x:nominal,n:numeric|1,1|2,2|few,3|2,4",
     "row 3 holds “few”"},
    {"told-numeric", "x,n\n1,1\n2,2\nfew,3\n2,4\n", "x:numeric,n:numeric|1,1|2,2|?,3|2,4",
     "“few” in row 3", "types=x:numeric"},
    {"postcodes", "zip,n\n01234,1\n", "zip:numeric,n:numeric|1234,1", "loses its leading zeros"},
    {"told-nominal", "zip,n\n01234,1\n", "zip:nominal,n:numeric|01234,1", NULL, "types=1:nominal"},
    {"unknown-column", "x\n1\n", NULL, "“y” is not a column", "types=y:date"},
    {"long-codes",
     "id,n\n12345678901234567891,1\n12345678901234567892,2\n12345678901234567893,"
     "3\n12345678901234567894,4\n",
     "id:string,n:numeric|12345678901234567891,1|12345678901234567892,2|12345678901234567893,3|"
     "12345678901234567894,4"},
    {"composed-accents", "n,c\n1,\u00e9\n2,e\u0301\n3,\u00e9\n",
     "n:numeric,c:nominal*|1,\u00e9|2,\u00e9|3,\u00e9"},
    {"letter-case", "n,c\n1,yes\n2,Yes\n3,yes\n", "n:numeric,c:nominal*|1,yes|2,Yes|3,yes",
     "both “yes” and “Yes”"},
    {"unknown-encoding", "x\n1\n", NULL, "There is no encoding “Klingon”", "encoding=Klingon"},
    {"wrong-encoding", "x\n1\n\xe8\n", NULL, "t.csv:3: This is not text in the encoding UTF-8",
     "encoding=UTF-8"},
    {0},
};

#define GREEK "πόλη,βροχή\nΑθήνα και Πειραιάς,1\nΘεσσαλονίκη,2\nΗράκλειο Κρήτης,3\nΙωάννινα,4\n"
#define CROATIAN                                                                                   \
    "općina,kiša\nČakovec u Međimurju,1\nŠibenik na ušću,2\nPožega,3\nĐakovo i Križevci,4\n"

static void assert_same_as_text(GBytes *bytes, const char *options, const char *text)
{
    g_autoptr(AditTable) clean = test_parse("t.csv", text);
    g_autofree char *spelled = test_spell(clean);
    assert_reading(&(Reading){.table = spelled, .options = options, .name = "t.csv"}, bytes);
}

static void check_encoding(gconstpointer data)
{
    const Reading *reading = data;
    gsize length;
    char *text = g_convert(reading->contents, -1, reading->rule, "UTF-8", NULL, &length, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, length);
    assert_same_as_text(bytes, reading->options, reading->contents);
}

ADIT_SUITE(add_delimited)
{
    static const Reading encodings[] = {{"UTF-16", GREEK},
                                        {"UTF-16BE", "\ufeff" CROATIAN},
                                        {"UTF-16LE", GREEK, .options = "encoding=UTF-16LE"},
                                        {"WINDOWS-1253", GREEK},
                                        {"WINDOWS-1250", CROATIAN},
                                        {"ISO-8859-2", CROATIAN, .options = "encoding=ISO-8859-2"}};
    test_add_readings("layout", "t.csv", LAYOUTS);
    test_add_readings("cells", "t.csv", CELLS);
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autofree char *path = g_strconcat("/io/encoding/", encodings[i].rule, NULL);
        g_test_add_data_func(path, &encodings[i], check_encoding);
    }
}

ADIT_TEST("/io/gzip/by-contents", gzip_is_known_by_its_contents)
{
    g_autoptr(GBytes) packed = test_gzip(FILE_TEXT, strlen(FILE_TEXT));
    assert_reading(&(Reading){.table = CLEAN, .name = "t.csv"}, packed);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(packed, 0, g_bytes_get_size(packed) - 12);
    assert_reading(&(Reading){.message = "damaged or cut off", .name = "t.csv.gz"}, cut);
}

ADIT_TEST("/io/encoding/zero-byte", a_zero_byte_is_named)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static("x,y\n1,a\0b\n", 10);
    assert_reading(&(Reading){.message = "t.csv:2: The line holds a zero byte", .name = "t.csv"},
                   bytes);
}
