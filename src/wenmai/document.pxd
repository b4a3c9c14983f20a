from wenmai.text.tokens cimport Slice, Token

cdef class Word(Token):
    cdef readonly str pos, tag, lemma

cdef class Entity(Slice):
    cdef readonly str label

cdef class Sentence(Slice):
    cdef readonly str language
    cdef readonly list tokens, entities

cdef class Document(Slice):
    cdef readonly list sentences, tokens, entities
