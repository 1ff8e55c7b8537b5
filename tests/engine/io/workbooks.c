#include "readings.h"

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define NUMBER(text) "<c><v>" text "</v></c>"
#define ROW(cells) "<row>" cells "</row>"
#define SECOND_SHEET "k:numeric,l:numeric|8,9"

/* Sheet A has @rows and is the active one unless @properties say otherwise. */
static GBytes *xlsx_new(const char *properties, const char *rows)
{
    g_autofree char *workbook =
        g_strdup_printf("<workbook xmlns:r='r'>%s<sheets><sheet name='A' r:id='a'/><sheet name='B' "
                        "r:id='b'/></sheets></workbook>",
                        properties);
    g_autofree char *sheet =
        g_strdup_printf("<worksheet><sheetData>%s</sheetData></worksheet>", rows);
    return test_zip((const char *const[]){
        "xl/workbook.xml", workbook, "xl/_rels/workbook.xml.rels",
        "<Relationships><Relationship Id='a' Target='a.xml'/><Relationship Id='b' "
        "Target='/xl/b.xml'/><Relationship Id='c' Type='x/styles' Target='c.xml'/><Relationship "
        "Id='d' Type='x/sharedStrings' Target='d.xml'/></Relationships>",
        "xl/a.xml", sheet, "xl/b.xml",
        "<worksheet>" ROW(TEXT("k") TEXT("l")) ROW(NUMBER("8") NUMBER("9")) "</worksheet>",
        "xl/c.xml",
        "<styleSheet><numFmt numFmtId='164' formatCode='0.0 \"days\"'/><cellXfs><xf "
        "numFmtId='0'/><xf numFmtId='22'/><xf numFmtId='164'/></cellXfs></styleSheet>",
        "xl/d.xml",
        "<sst><si><t>x</t></si><si><r><t>ri</t></r><r><t>ch</t></r><rPh><t>no</t></rPh></si></sst>",
        NULL});
}

static void assert_xlsx(const char *properties, Reading reading)
{
    g_autoptr(GBytes) bytes = xlsx_new(properties, reading.contents);
    reading.name = "t.xlsx";
    assert_reading(&reading, bytes);
}

ADIT_TEST("/io/xlsx/cells", xlsx_cells)
{
    assert_xlsx(
        "", (Reading){
                .contents = "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c>" TEXT(
                    "b") "</row>"
                         "<row><c r='B4' s='1'><v>45402.5</v></c><c s='2'><f>1+1</f><v>2</v></c><c "
                         "t='b'><v>1</v></c></row>"
                         "<row r='9'><c r='C9' t='e'><v>#DIV/0!</v></c><c t='b'><v>0</v></c></row>",
                "x:date,rich:numeric,b:nominal*|2024-04-20 12:00:00,2,TRUE|?,?,FALSE",
                NULL,
                "sheet=A"});
}

ADIT_TEST("/io/xlsx/from-1904", xlsx_from_1904)
{
    assert_xlsx("<workbookPr date1904='1'/>",
                (Reading){.contents = ROW(TEXT("d")) ROW("<c s='1'><v>1</v></c>"),
                          "d:date|1904-01-02",
                          NULL,
                          "sheet=1"});
}

ADIT_TEST("/io/xlsx/numbers-typed-as-text", xlsx_numbers_typed_as_text)
{
    assert_xlsx("", (Reading){.contents = ROW(TEXT("x") TEXT("y")) ROW(TEXT("2,5") TEXT("1.500"))
                                  ROW(NUMBER("1.125") NUMBER("3")),
                              "x:numeric,y:numeric|2.5,1500|1.125,3",
                              NULL,
                              "sheet=A"});
}

ADIT_TEST("/io/xlsx/sheets", xlsx_sheets)
{
    const char *rows = ROW(TEXT("x")) ROW(NUMBER("1"));
    assert_xlsx("", (Reading){.contents = rows, "x:numeric|1", "Read the sheet “A”, one of 2"});
    assert_xlsx("<workbookView activeTab='1'/>", (Reading){.contents = rows, SECOND_SHEET, "“B”"});
    assert_xlsx("", (Reading){.contents = rows, SECOND_SHEET, NULL, "sheet=B"});
    assert_xlsx("", (Reading){.contents = rows, SECOND_SHEET, NULL, "sheet=2"});
    assert_xlsx("", (Reading){.contents = rows, NULL, "the sheets are A, B", "sheet=C"});
    assert_xlsx("", (Reading){.contents = "", SECOND_SHEET, "“B”"});
    assert_xlsx(
        "", (Reading){.contents = ROW(TEXT("Exported")) ROW(TEXT("by us")), SECOND_SHEET, "“B”"});
}

ADIT_TEST("/io/xlsx/damaged", xlsx_damaged)
{
    assert_xlsx("", (Reading){.contents = ROW("<c t='s'><v>2</v></c>"), NULL, "damaged"});
    assert_xlsx("", (Reading){.contents = ROW("<c r='ZZZZ1'><v>2</v></c>"), NULL, "16384 columns"});
    g_autoptr(GBytes) other = test_zip((const char *const[]){"a.csv", "x\n1\n", NULL});
    assert_reading(&(Reading){.message = "unpack it", .name = "t.zip"}, other);
}

#define CELL(attributes, text) "<table-cell " attributes "><p>" text "</p></table-cell>"
#define LINE(cells) "<table-row>" cells "</table-row>"

static void assert_ods(Reading reading)
{
    g_autofree char *content =
        g_strdup_printf("<document><table name='A'>" LINE(CELL("", "z"))
                            LINE(CELL("value-type='float' value='1'",
                                      "1")) "</table><table name='B'>%s</table></document>",
                        reading.contents);
    g_autoptr(GBytes) bytes = test_zip((const char *const[]){
        "settings.xml", "<s><i name='ActiveTable'>B</i></s>", "content.xml", content, NULL});
    reading.name = "t.ods";
    assert_reading(&reading, bytes);
}

ADIT_TEST("/io/ods/cells", ods_cells)
{
    const char *rows = LINE(CELL("", "d") CELL("", "x") CELL("", "y") CELL(
        "", "a<s c='2'/><span>b</span>")) "<table-row number-rows-repeated='2'>" CELL("value-type='"
                                                                                      "date' "
                                                                                      "date-value='"
                                                                                      "2024-04-20'",
                                                                                      "20.4.")
        CELL("value-type='float' value='1.25' number-columns-repeated='2'",
             "1,3") "<table-cell><annotation><p>note</p></annotation><p>u</p></table-cell></"
                    "table-row>" LINE("<table-cell/>" CELL("", "#DIV/0!") CELL("", "Err:502") CELL(
                        "", "v")) "<table-row "
                                  "number-rows-repeated='1048000'><table-cell "
                                  "number-columns-repeated='16384'/></table-row>";
    assert_ods((Reading){.contents = rows,
                         "d:date,x:numeric,y:numeric,a  "
                         "b:nominal*|2024-04-20,1.25,1.25,u|2024-04-20,1.25,1.25,u|?,?,?,v",
                         "“B”"});
    assert_ods((Reading){.contents = rows, "z:numeric|1", NULL, "sheet=A"});
}

ADIT_TEST("/io/ods/repeats-without-bound", ods_repeats_without_bound)
{
    assert_ods((Reading){.contents = "<table-row number-rows-repeated='1000000'>" CELL(
                             "number-columns-repeated='1000'", "x") "</table-row>",
                         NULL,
                         "the limit of 256.0"});
}
