"""Write the small files that the tests of formats read: python make.py

`table.*` hold one table, so each must give the result of `table.csv`. The others have one of each kind of value.
It needs pandas, openpyxl and pyarrow.
"""

import datetime as dt
import zipfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HERE = Path(__file__).parent
ROWS = 80


def make_table() -> pd.DataFrame:
    rng = np.random.default_rng(1)
    signal = rng.uniform(1, 9, ROWS).round(3)
    return pd.DataFrame(
        {
            "signal": signal,
            "2020": pd.Series(rng.normal(size=ROWS).round(5)).mask(rng.random(ROWS) < 0.1),
            "code": rng.choice(["007", "012", "345"], ROWS),
            "shop": rng.choice(['a "big", one', "café 😀", "#3 <&>"], ROWS),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(300, size=ROWS), "D"),
            "y": np.where(signal + rng.normal(size=ROWS) > 5, "high", "low"),
        }
    )


def write_table(table: pd.DataFrame) -> None:
    table.to_csv(HERE / "table.csv", index=False)
    dated = table.assign(day=table["day"].dt.strftime("%Y-%m-%d"))
    dated.to_json(HERE / "table.json", orient="records", indent=1)
    dated.to_json(HERE / "table.jsonl", orient="records", lines=True)
    table.to_excel(HERE / "table.xlsx", index=False)
    codecs = dict(zip(table.columns, ["snappy", "zstd", "gzip", "brotli", "lz4", "none"]))
    table.to_parquet(HERE / "table.parquet", compression=codecs, row_group_size=30)

    with pd.ExcelWriter(HERE / "sheets.xlsx") as writer:
        pd.DataFrame({"item": ["a", "b", "c"], "cost": [1, 2, 3]}).to_excel(writer, sheet_name="Read me", index=False)
        table.to_excel(writer, sheet_name="Sales & costs", index=False, startrow=2, startcol=1)
        writer.sheets["Sales & costs"]["B1"] = "Sales by shop"
        pd.concat([table, table]).to_excel(writer, sheet_name="Old", index=False)
        writer.sheets["Old"].sheet_state = "hidden"
        writer.book.create_sheet("Empty")


def write_workbook_types(name: str, from_1904: bool) -> None:
    book = openpyxl.Workbook()
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    sheet = book.active
    sheet.append(["number", "text", "share", "postcode", "moment", "time", "flag", "error", "formula", "days"])
    for i, number in enumerate([1.234, 2.345, 3.456]):
        moment = dt.datetime(2024, 2, 28 + i % 2, 10, 20, 30)
        sheet.append([number, f"{i},5", 0.12345, 501 + i, moment, dt.time(18, i), i > 0, "#DIV/0!", "=1+1", 2.5])
        for column, code in {"C": "0%", "D": "00000", "J": '0.0 "days"'}.items():
            sheet[f"{column}{i + 2}"].number_format = code
    book.save(HERE / name)


def write_parquet_types() -> None:
    moment = dt.datetime(2024, 2, 29, 10, 20, 30, 500_000)
    columns = {
        "label": pa.array(["a", "b", None]).dictionary_encode(),
        "decimal": pa.array([Decimal("1.10"), Decimal("-0.30"), None], pa.decimal128(9, 2)),
        "long": pa.array([2**53 + 1, -5, None]),
        "single": pa.array([0.1, float("nan"), None], pa.float32()),
        "moment": pa.array([moment, dt.datetime(1960, 1, 1, 1), None], pa.timestamp("ns", "UTC")),
        "date": pa.array([moment.date(), dt.date(1960, 1, 1), None]),
        "time": pa.array([dt.time(18, 5), dt.time(0), None]),
        "flag": pa.array([True, False, None]),
        "list": pa.array([[1, 2], [], None]),
        "home": pa.array([{"city": "Oslo", "floor": 1}, None, {"city": None, "floor": 3}]),
    }
    pq.write_table(pa.table(columns), HERE / "types.parquet")


def write_archive(name: str, parts: dict[str, bytes]) -> None:
    with zipfile.ZipFile(HERE / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in parts.items():
            archive.writestr(path, content)


def shared_string_parts(links: bytes) -> dict[str, bytes]:
    """Excel keeps texts in a part of their own, which openpyxl does not write."""
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings"
    link = f'<Relationship Id="texts" Type="{kind}" Target="texts.xml"/></Relationships>'
    texts = [
        '<r><t>city</t></r><r><t xml:space="preserve"> </t></r><r><t>name</t></r>',
        '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh>',
        "<t>a_x005F_x0041_</t>",
        "<t>&#x1F600;</t>",
    ]
    seconds = ['<x:c t="str"><x:v>n</x:v></x:c>', *(f"<x:c><x:f>0+{n}</x:f><x:v>{n}</x:v></x:c>" for n in (1, 2, 3))]
    rows = "".join(f'<x:row><x:c t="s"><x:v>{i}</x:v></x:c>{cell}</x:row>' for i, cell in enumerate(seconds))
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<x:worksheet xmlns:x="{main}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
    items = "".join(f"<si>{text}</si>" for text in texts)
    return {
        "xl/_rels/workbook.xml.rels": links.replace(b"</Relationships>", link.encode()),
        "xl/texts.xml": f'<sst xmlns="{main}">{items}</sst>'.encode(),
        "xl/worksheets/sheet1.xml": sheet.encode(),
    }


def write_other_archives() -> None:
    with zipfile.ZipFile(HERE / "types.xlsx") as book:
        parts = {path: book.read(path) for path in book.namelist()}
    write_archive("shared.xlsx", parts | shared_string_parts(parts["xl/_rels/workbook.xml.rels"]))
    write_archive("bomb.xlsx", parts | {"xl/worksheets/sheet1.xml": b" " * 21_000_000})
    write_archive("other.xlsb", {"_rels/.rels": parts["_rels/.rels"].replace(b"workbook.xml", b"workbook.bin")})
    write_archive("other.ods", {"content.xml": b"<a/>"})
    write_archive("other.zip", {"table.csv": b"a,b\n1,2\n"})


if __name__ == "__main__":
    write_table(make_table())
    write_workbook_types("types.xlsx", from_1904=False)
    write_workbook_types("types-1904.xlsx", from_1904=True)
    write_parquet_types()
    write_other_archives()
