#include "workspace/examples.h"

const AditExample adit_examples[] = {
    {"iris.arff", N_("Iris"), N_("150 flowers of three species, to cluster or classify")},
    {"weather.nominal.arff", N_("Weather"), N_("14 days, small enough to check by hand")},
    {"weather.numeric.arff", N_("Weather with numbers"),
     N_("The same days, in degrees and percent")},
    {"countries.csv", N_("Countries"), N_("Health and wealth of 193 countries, for a map")},
    {"diabetes.arff", N_("Diabetes"), N_("768 patients, eight measurements and a diagnosis")},
    {"vote.arff", N_("Votes"), N_("435 members of Congress on 16 questions")},
    {"supermarket.arff.gz", N_("Supermarket"), N_("4,627 shopping baskets, for association rules")},
    {"ReutersCorn-train.arff.gz", N_("Reuters news"),
     N_("1,554 stories as raw text: which are about corn?")},
    {"glass.arff", N_("Glass"), N_("214 fragments and their chemistry")},
    {"labor.arff", N_("Labour contracts"), N_("57 contracts, with many missing values")},
    {"cpu.arff", N_("Computers"), N_("209 machines; the class is a number")},
    {"segment-challenge.arff", N_("Image segments"), N_("1,500 patches of outdoor pictures")},
    {0},
};

AditOrigin adit_example_origin(const char *file)
{
    g_autofree char *path = g_strconcat("/org/adit/Adit/examples/", file, NULL);
    GBytes *bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return (AditOrigin){.bytes = bytes, .name = bytes ? g_strdup(file) : NULL};
}
