package dev.joist.inference.spi.scan;

import dev.joist.inference.internal.input.Piece;
import dev.joist.inference.spi.shape.Shape;
import dev.joist.inference.spi.source.Sources;
import java.util.ArrayList;
import java.util.List;

/** Merges the scanned pieces, in the order of the input. */
final class EvidenceMerger {
  private final Sources sources;
  private final boolean perFile;
  private final Shape shape = Shape.ofRecords();
  private final FaultLog faults = new FaultLog();
  private final List<String> emptyFiles = new ArrayList<>();
  private final List<String> filesWithRecords = new ArrayList<>();
  private long records;

  private int finishedFiles;
  private Shape fileShape = Shape.ofRecords();
  private long fileLine = 1;
  private long fileRecords;
  private boolean fileHasFault;

  EvidenceMerger(Sources sources, boolean perFile) {
    this.sources = sources;
    this.perFile = perFile;
  }

  void add(ScannedPiece scanned) {
    if (scanned.piece.file() < finishedFiles) {
      // It was cut before a defect earlier in its file came to light.
      return;
    }
    scanned.origin.anchor(fileLine, fileRecords);
    fileLine += scanned.lineBreaks;
    fileRecords += scanned.records.count();
    records += scanned.records.count();
    shape.merge(scanned.shape);
    if (perFile) {
      fileShape.merge(scanned.shape);
    }
    for (Fault fault : scanned.faults) {
      faults.add(fault);
      fileHasFault = true;
    }
    if (scanned.halted || scanned.piece.ending() != Piece.Ending.MORE) {
      finishFile();
    }
  }

  Evidence evidence() {
    return new Evidence(sources, shape, faults, records, emptyFiles, filesWithRecords);
  }

  private void finishFile() {
    String name = sources.all().get(finishedFiles++).name();
    if (fileRecords > 0) {
      shape.noteFile(fileShape, filesWithRecords.size());
      filesWithRecords.add(name);
    } else if (!fileHasFault) {
      emptyFiles.add(name);
    }
    fileShape = Shape.ofRecords();
    fileLine = 1;
    fileRecords = 0;
    fileHasFault = false;
  }
}
