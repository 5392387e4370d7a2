"""Read NOMLEX into a table."""

from implied.download.cache import locate_source
from implied.files.text import UTF_8
from implied.syntax.relations.nomlex import read_nomlex
from implied.workflow.jobs import Job, run_job


def main(job: Job) -> None:
    settings = job.params.settings
    source = settings["nomlex"]
    lexicon = read_nomlex(
        locate_source(source, settings),
        settings["encodings"].get(source, UTF_8),
    )
    lexicon.write_parquet(job.output.lexicon)
    print(f"{lexicon['noun'].n_unique()} nominalizations")


if __name__ == "__main__":
    run_job(main, globals())
