/* LIBSVM, Orange's tables, baskets and C4.5. */
#include "readings.h"

#define ITEMS "milk:nominal,bread:nominal,eggs:nominal|1,1,0|0,1,0|1,1,1|0,0,1"

static const Reading READINGS[] = {
    {"libsvm-from-one", "1 1:2 3:4 # note\n2 2:5\n",
     "f1:numeric,f2:numeric,f3:numeric,class:nominal*|2,0,4,1|0,5,0,2"},
    {"libsvm-quantity", "0.5 qid:1 1:2\n", "f1:numeric,class:numeric*|2,0.5", "(qid)"},
    {"libsvm-disorder", "1 2:1 1:1\n", NULL, ":1: The index 1 follows 2"},
    {"libsvm-bad-pair", "1 1:1\n1 1:x\n", NULL, ":2: “1:x” is not of the form", .name = "t.svm"},
    {"libsvm-too-wide", "1 99999999:1\n", NULL, "at most 4000000 columns"},
    {"orange-roles",
     "k\tn\ti\tw\tt\nd\ts\tc\tc\tt\nclass\tmeta\tignore\tweight\t\n1\tAna\t3\t2\t2024-01-31\n",
     "k:nominal*,n:string,i:numeric~,t:date|1,Ana,3,2024-01-31{2}", .name = "t.tab"},
    {"orange-without-roles", "x\tk\nc\td\n\n1\t2\n", "x:numeric,k:nominal*|1,2", .name = "t.tab"},
    {"orange-with-a-gap", "k\tx\nd\tc\n\nclass\t\n1\t2\n", "k:nominal*,x:numeric|1,2",
     .name = "t.tab"},
    {"plain-tab", "x\ty\n1\t2\n3\t4\n5\t6\n", "x:numeric,y:numeric|1,2|3,4|5,6", .name = "t.tab"},
    {"basket-by-spaces", "milk bread\nbread\nmilk bread eggs\neggs\n", ITEMS, .name = "t.basket"},
    {"ragged-csv", "milk,bread\nbread\nmilk,bread,eggs\neggs\n", ITEMS, .name = "t.csv"},
    {"padded-ragged-csv", "milk,bread,\nbread,,\nmilk,bread,eggs\neggs,,\n", ITEMS,
     .name = "t.csv"},
    {"fimi", "1 2 \n2 \n1 2 7 \n", "1:nominal,2:nominal,7:nominal|1,1,0|0,1,0|1,1,1",
     .name = "t.dat"},
    {"basket-list", "id,item\n1,milk\n2,bread\n1,bread\n3,milk\n3,bread\n3,eggs\n4,eggs\n3,milk\n",
     ITEMS, NULL, "format=basket-list"},
    {"names-alone", "a,b.\nx: continuous.\n", NULL, "needs the file t.data", .name = "t.names"},
    {0},
};

ADIT_SUITE(add_other_text)
{
    test_add_readings("text", "t.txt", READINGS);
}

ADIT_TEST("/io/text/c45", either_file_opens_the_pair)
{
    const char *const files[] = {"tests/data/c45/picnic.names", "tests/data/c45/picnic.data"};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(AditTable) table = test_read(files[i]);
        g_autofree char *spelled = test_spell(table);
        g_assert_cmpstr(spelled, ==,
                        "wind:numeric,sky:nominal,day:nominal,class:nominal*|2.5,light "
                        "rain,Mon,stay|?,clear,Sun,go|7,?,Mon,go");
    }
}
