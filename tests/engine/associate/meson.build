engine_tests += files('apriori.c', 'oracle.c', 'predictive-apriori.c', 'rules.c', 'tertius.c')
