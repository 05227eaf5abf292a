package retrieve

import "hash/crc32"

func (c Corpus) size() int {
	size := 0
	for _, doc := range c {
		size += len(doc.Text)
	}
	return size
}

// Shards cuts the corpus into runs of documents. Where it cuts depends on the documents' text, not on
// their position, so adding or changing one leaves nearly all other shards as they were. Shards grow
// with the corpus: a large one has about usual of them, and never more than four times that and one,
// which bounds a workflow's history.
func (c Corpus) Shards(usual int) []Corpus {
	target := 64 << 10 // a second or two of embedding
	for size := c.size(); target*usual < size; {
		target *= 2
	}
	var shards []Corpus
	start, size := 0, 0
	for i, doc := range c {
		size += len(doc.Text)
		chosen := int(crc32.ChecksumIEEE([]byte(doc.Text)))%target < len(doc.Text)
		if (chosen && size >= target/4) || size >= 4*target || i == len(c)-1 {
			shards, start, size = append(shards, c[start:i+1]), i+1, 0
		}
	}
	return shards
}
