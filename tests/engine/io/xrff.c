#include "readings.h"

#define DATASET(attributes, rows)                                                                  \
    "<dataset name='r'><header><notes>n</notes><attributes>" attributes                            \
    "</attributes></header>\n<body><instances>" rows "</instances></body></dataset>"
#define X "<attribute name='x' type='numeric'/>"
#define LABELS "<labels><label>a</label><label> b </label></labels></attribute>"
#define C "<attribute name='c' type='nominal'>" LABELS
#define S "<attribute name='s' type='string'/>"

static const Reading READINGS[] = {
    {"class-anywhere",
     DATASET("<attribute name='k' type='nominal' class='yes'>" LABELS C,
             "<instance weight='2'><value>b</value><value> a\n</value></instance>"),
     "k:nominal*,c:nominal|b,a{2}"},
    {"no-rows", DATASET(X, ""), "x:numeric"},
    {"dtd",
     "<?xml version='1.0'?><!DOCTYPE dataset [<!ELEMENT dataset ANY><!ATTLIST instance weight "
     "CDATA #IMPLIED>]>" DATASET(X, "<instance><value>1</value></instance>"),
     "x:numeric|1", .name = "t.xml"},
    {"date",
     DATASET("<attribute name='d' type='date' format='d.M.yyyy'/>",
             "<instance><value>3.4.2001</value></instance>"),
     "d:date|2001-04-03"},
    {"sparse",
     DATASET(X S C,
             "<instance type='sparse'><value index='1'>4</value></instance><instance "
             "type='sparse'><value index='2'>t</value><value index='3' missing='yes'/></instance>"),
     "x:numeric,s:string,c:nominal*|4,,a|0,t,?"},
    {"index-zero", DATASET(X, "<instance type='sparse'><value index='0'>4</value></instance>"),
     NULL, ":2: A sparse row’s indices must ascend, from 1 to 1"},
    {"escapes", DATASET(S, "<instance><value>&lt;&#945;&amp;<![CDATA[<]]>\\n</value></instance>"),
     "s:string|<α&<\\n"},
    {"relational",
     DATASET("<attribute name='bag' type='relational'><attributes>" X C "</attributes></attribute>",
             "<instance><value><instances><instance><value>1</value><value>a</value></"
             "instance><instance><value "
             "missing='yes'/><value>b</value></instance></instances></value></instance>"),
     "bag:string|1,a\n?,b", "is kept as text"},
    {"question-mark", DATASET(X, "<instance><value>?</value></instance>"), NULL,
     ":2: “?” is not a number"},
    {"short-row", DATASET(X C, "<instance><value>1</value></instance>"), NULL,
     ":2: The row has 1 of 2 values"},
    {"long-row", DATASET(X, "<instance><value>1</value><value>1</value></instance>"), NULL,
     ":2: The row has more than 1 values"},
    {"undeclared-label", DATASET(C, "<instance><value>z</value></instance>"), NULL,
     ":2: “z” is not among"},
    {"cut-off", "<dataset><header><attributes>" X "\n</attri", NULL,
     ":2: The XML is not well formed"},
    {"other-xml", "<html/>", NULL, "must begin with <dataset>"},
    {"entity",
     "<!DOCTYPE dataset [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>" DATASET(
         S, "<instance><value>&b;</value></instance>"),
     NULL, "declares the entity “a”"},
    {"external-entity",
     "<!DOCTYPE dataset [<!ENTITY a SYSTEM 'absent.txt'>]>" DATASET(
         S, "<instance><value>&a;</value></instance>"),
     NULL, "declares the entity “a”"},
    {"external-dtd", "<!DOCTYPE dataset SYSTEM 'absent.dtd'>" DATASET(X, ""), "x:numeric"},
    {0},
};

ADIT_SUITE(add_xrff)
{
    test_add_readings("xrff", "t.xrff", READINGS);
}
