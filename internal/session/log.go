package session

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// A Mark is the length and the CRC-32 of a file at some moment. As a writer it
// takes account of more bytes.
type Mark struct {
	Size int64
	CRC  uint32
}

func (m *Mark) Write(p []byte) (int, error) {
	m.Size += int64(len(p))
	m.CRC = crc32.Update(m.CRC, crc32.IEEETable, p)
	return len(p), nil
}

// Check verifies that a file still starts with the bytes that were marked.
func (m Mark) Check(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var found Mark
	if _, err := io.Copy(&found, io.LimitReader(file, m.Size)); err != nil {
		return err
	}
	if found != m {
		return Damaged(path)
	}
	return nil
}

// A Log is a file that only grows. A checkpoint holds its mark, and whatever
// was written after that is cut off when the run goes on, so that no line is
// lost or repeated.
type Log struct {
	folder *Folder
	file   *os.File
	mark   Mark
}

// OpenLog opens a log in the folder, at a mark that has been checked.
func (f *Folder) OpenLog(name string, at Mark) (*Log, error) {
	if err := f.checkHeld(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(f.Path(name), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err := file.Truncate(at.Size); err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("rewinding to the checkpoint: %w", err)
	}
	return &Log{f, file, at}, nil
}

func (l *Log) Write(p []byte) (int, error) {
	if err := l.folder.checkHeld(); err != nil {
		return 0, err
	}
	if n, err := l.file.WriteAt(p, l.mark.Size); err != nil {
		return n, err
	}
	return l.mark.Write(p)
}

// Sync makes the log durable and returns its mark.
func (l *Log) Sync() (Mark, error) { return l.mark, syncFile(l.file) }

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }
