create database orders;
create database payments;
create database inventory;
