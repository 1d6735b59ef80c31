create table transfers (reference bigint, amount integer, status text default 'TAKEN');
create unique index on transfers (reference);
