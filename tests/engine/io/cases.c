/* The awkward files of tests/data/cases, whose outcomes cases.tsv words. */
#include "readings.h"

static const Reading CASES[] = {
    {"l01_trailing_comma.arff", NULL,
     "flow:numeric,level:numeric,state:nominal*|1.5,0.2,calm|8.25,3.1,flood|2,0.4,calm"},
    {"l02_sparse_omitted_nominal.arff.gz", NULL,
     "qty:numeric,tint:nominal,aisle:nominal*|4,red,cold room|0,green,dry goods|0,red,dry "
     "goods|?,?,dry goods"},
    {"l04_padded_labels_comment.arff", NULL, "girth:numeric,kind:nominal*|120,fig|85,oak|60,pine"},
    {"l05_weights.arff", NULL, "age:numeric,vote:nominal*|20,yes{3}|40,no{0.5}|60,no"},
    {"l06_dates.arff", NULL,
     "iso:date,fine:date,local:date|2024-02-29 23:59:01,2024-02-29 "
     "23:59:01.250,2024-02-29|1965-07-04,1965-07-04 00:00:00.007,1965-07-04|?,?,?"},
    {"l07_cut_off.arff", NULL, NULL, ":8: The line has 2 of 3 values; the file looks cut off"},
    {"l09_bad_type.arff", NULL, NULL,
     ":3: The attribute “mood” has the unknown type “unspecified”. The types are numeric"},
    {"l11_greek_utf8_bom.arff", NULL,
     "θερμοκρασία:numeric,πόλη:nominal*|21.5,Χανιά|18,Νέα\u00a0Σμύρνη"},
    {"l12_greek_cp1253.csv", NULL,
     "Ημερομηνία:date,Πόλη:nominal,Βροχή "
     "(mm):numeric,Έσοδα:numeric|2024-03-25,Άρτα,12.5,1250.75|2024-03-26,Βόλος,0.25,980|2024-03-27,"
     "Άρτα,?,2004.1|2024-03-28,Βόλος,7,15.5|2024-03-29,Άρτα,3.75,11300|2024-03-30,Βόλος,1.5,640.2"},
    {"l14_excel_bom.csv", NULL, "island:nominal,ferries:numeric|Vis,3|Krk,9|Vis,4|Krk,7"},
    {"l16_tabs_named_csv.csv", NULL,
     "dish:string,price:numeric|beans, baked, with dill,6.5|soup, clear,4|plain rice,3.25|figs, "
     "dried, in syrup, cold,5"},
    {"l18_no_header.csv", NULL,
     "column 1:numeric,column 2:numeric,column "
     "3:nominal*|2.5,10,ripe|1.25,14,raw|3,9,ripe|1.5,15,raw"},
    {"l19_dates_errors.xlsx", NULL,
     "sampled:date,probe "
     "#2:numeric,site:nominal*|2024-04-20,7.5,up|2024-04-21,?,down|2024-04-22,?,up|2024-04-23,6.25,"
     "down"},
    {"l20_zero_based.libsvm", NULL,
     "f0:numeric,f1:numeric,f2:numeric,class:nominal*|0.5,0,1.5,1|0,2,0,-1|1,0.25,3,1|0,0,0,-1"},
    {"l22_undeclared_value.tab", NULL,
     "band:nominal,mass:numeric,picked:nominal*|1-3,2.5,yes|4-6,3.5,no|7-9,5,yes|1-3,?,no",
     "Added the undeclared label “7-9”"},
    {"l23_ragged.basket", NULL,
     "olives:nominal,feta:nominal,rye bread:nominal,honey:nominal|1,1,0,0|1,1,1,0|0,0,0,1|0,0,1,1"},
    {"l24_no_dtd_integer.xrff", NULL,
     "queen:nominal*,frames:numeric|new & marked,8{2}|old,?|old,5"},
};

static void check_case(gconstpointer data)
{
    Reading reading = *(const Reading *)data;
    reading.name = reading.rule;
    g_autofree char *folder = test_path("tests/data/cases");
    g_autoptr(GFile) file = g_file_new_build_filename(folder, reading.name, NULL);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    assert_reading(&reading, bytes);
}

ADIT_SUITE(add_cases)
{
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = g_strconcat("/io/cases/", CASES[i].rule, NULL);
        g_test_add_data_func(path, &CASES[i], check_case);
    }
}
