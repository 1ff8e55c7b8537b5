"""Writes a table in each format that Adit reads. The class is the last column."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import polars as pl

OFFICE = "http://schemas.openxmlformats.org"
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def labels_of(kind: pl.DataType) -> list[str]:
    return list(kind.categories) if isinstance(kind, pl.Enum) else []


def arff_header(schema: Mapping[str, pl.DataType]) -> str:
    lines = ["@relation bench"]
    for name, kind in schema.items():
        plain = "string" if kind == pl.String else "numeric"
        labels = ",".join(labels_of(kind))
        lines.append(f"@attribute {name} " + (f"{{{labels}}}" if labels else plain))
    return "\n".join([*lines, "@data\n"])


def xml_rows(table: pl.DataFrame, tag: str, cell: Callable[[object], str], named: bool) -> str:
    rows = [table.columns] * named + table.rows()
    return "".join(f"<{tag}>{''.join(map(cell, row))}</{tag}>" for row in rows)


def xrff(table: pl.DataFrame) -> str:
    def declare(name: str, labels: list[str]) -> str:
        listed = "".join(f"<label>{label}</label>" for label in labels)
        return (f'<attribute name="{name}" type="nominal"><labels>{listed}</labels></attribute>'
                if labels else f'<attribute name="{name}" type="numeric"/>')

    attributes = "".join(declare(name, labels_of(kind)) for name, kind in table.schema.items())
    rows = xml_rows(table, "instance", lambda value: '<value missing="yes"/>' if value is None
                    else f"<value>{value}</value>", False)
    return (f'<dataset name="bench"><header><attributes>{attributes}</attributes></header>'
            f"<body><instances>{rows}</instances></body></dataset>")


def xlsx_parts(table: pl.DataFrame) -> Iterator[tuple[str, str]]:
    def cell(value: object) -> str:
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return "<c/>" if value is None else f"<c><v>{value}</v></c>"

    def link(kind: str, target: str) -> str:
        return (f'<Relationships xmlns="{OFFICE}/package/2006/relationships"><Relationship Id="a" '
                f'Type="{links}/{kind}" Target="{target}"/></Relationships>')

    main, links = f"{OFFICE}/spreadsheetml/2006/main", f"{OFFICE}/officeDocument/2006/relationships"
    yield "_rels/.rels", link("officeDocument", "xl/workbook.xml")
    yield "xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")
    yield "xl/workbook.xml", (f'<workbook xmlns="{main}" xmlns:r="{links}"><sheets>'
                              '<sheet name="bench" sheetId="1" r:id="a"/></sheets></workbook>')
    yield "xl/worksheets/sheet1.xml", (f'<worksheet xmlns="{main}"><sheetData>'
                                       f'{xml_rows(table, "row", cell, True)}</sheetData>'
                                       "</worksheet>")


def ods_parts(table: pl.DataFrame) -> Iterator[tuple[str, str]]:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f"<table:table-cell><text:p>{value or ''}</text:p></table:table-cell>"

    spaces = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"'
                      for name in ("office", "table", "text"))
    yield "mimetype", "application/vnd.oasis.opendocument.spreadsheet"
    yield "content.xml", (f"<office:document-content {spaces}><office:body><office:spreadsheet>"
                          '<table:table table:name="bench">'
                          f'{xml_rows(table, "table:table-row", cell, True)}</table:table>'
                          "</office:spreadsheet></office:body></office:document-content>")


def libsvm(table: pl.DataFrame) -> str:
    return "".join(f"{row[-1]} " + " ".join(f"{i}:{value}" for i, value in enumerate(row[:-1], 1)
                                            if value) + "\n"
                   for row in table.select(pl.all().to_physical()).rows())


def c45_names(table: pl.DataFrame) -> str:
    *inputs, (_, classes) = ((name, ",".join(labels_of(kind)))
                             for name, kind in table.schema.items())
    return f"{classes}.\n" + "".join(f"{name}: {labels or 'continuous'}.\n"
                                     for name, labels in inputs)


def orange_header(table: pl.DataFrame) -> str:
    kinds = ["discrete" if labels_of(kind) else "continuous" for kind in table.dtypes]
    roles = [""] * (table.width - 1) + ["class"]
    return "".join("\t".join(line) + "\n" for line in (table.columns, kinds, roles))


def write_delimited(table: pl.DataFrame, path: Path, decimals: int | None) -> None:
    is_csv = path.suffix == ".csv"
    with path.open("wb") as file:
        if path.suffix == ".arff":
            file.write(arff_header(table.schema).encode())
        elif path.suffix == ".tab":
            file.write(orange_header(table).encode())
        elif path.suffix == ".data":
            path.with_suffix(".names").write_text(c45_names(table))
        file.flush()
        table.write_csv(file, include_header=is_csv, float_precision=decimals,
                        separator="\t" if path.suffix == ".tab" else ",",
                        null_value="" if is_csv else "?",
                        quote_style="non_numeric" if "text" in table.columns else "necessary")


def write_table(table: pl.DataFrame, path: Path, decimals: int | None) -> None:
    if path.suffix in (".csv", ".arff", ".tab", ".data"):
        write_delimited(table, path, decimals)
        return
    if decimals is not None:
        table = table.with_columns(pl.col(pl.Float64).round(decimals))
    if path.suffix in (".xlsx", ".ods"):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, text in (xlsx_parts if path.suffix == ".xlsx" else ods_parts)(table):
                archive.writestr(name, text)
    else:
        path.write_text({".xrff": xrff, ".libsvm": libsvm}[path.suffix](table))
